"""How long work tells how far it has got."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

#: Takes the number of steps, if it is known, and gives the function to call after each.
Progress = Callable[[int | None], AbstractContextManager[Callable[[], None]]]


def silent(total: int | None) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)
