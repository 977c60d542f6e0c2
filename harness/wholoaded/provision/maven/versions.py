"""Versions and ranges of them, as Maven's resolver orders and reads them."""

from collections.abc import Iterable

from wholoaded.provision import memos
from wholoaded.provision.maven import client, setup


def newest(versions: Iterable[str], ranges: str) -> str | None:
    """The last that is in any of the ranges, which read like `[1.0,2.0),[3.1],[4.*]`."""
    if not (offered := list(versions)):
        return None
    key = ("newest", offered, ranges)
    if (found := memos.recall(key, str)) is None:
        found = client.ask("newest", setup.read(), versions=offered, ranges=ranges).answer or ""
        memos.keep(key, found)
    return found or None


def is_earlier(one: str, other: str) -> bool:
    return one != other and newest([one], f"(,{other})") is not None
