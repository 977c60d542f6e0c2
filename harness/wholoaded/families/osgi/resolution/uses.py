"""The cause in which a bundle would see one package from two providers, by `uses` directives."""

from collections.abc import Iterator
from itertools import permutations

from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.requirements import PACKAGE
from wholoaded.families.osgi.resolution.installed import Installed
from wholoaded.families.osgi.resolution.spaces import Chain, Link, Space, Spaces
from wholoaded.families.osgi.wiring import BundleNode, jars_of
from wholoaded.model.problems import Cause, Edit

_Clash = tuple[Chain, Chain]


def conflict(bundle: BundleNode, installed: Installed) -> Cause | None:
    clash = _unavoidable(Spaces(installed).choices(bundle))
    if clash is None:
        return None
    first, second = clash
    package = first.end.export.package
    providers = (first.end.provider, second.end.provider)
    ends = ((first.end, second.end), (second.end, first.end))
    # A copy of its own is likelier to be the mistake than an import is.
    ends_by_blame = sorted(ends, key=lambda each: each[0].provider is not each[0].user)
    steps = [_way_out(*each) for each in ends_by_blame]
    spare = [own.provider for own, other in ends if _could_do_without(own, other)]
    steps += [f"remove {each.file}, if nothing else needs it" for each in spare]
    return Cause(
        f"Uses conflict: {bundle.unit} would get {package} from both "
        f"{providers[0].unit} and {providers[1].unit}",
        jars_of(*providers),
        "\n".join((f"{steps[0][0].upper()}{steps[0][1:]}.", *(f"Or {s}." for s in steps[1:]))),
        ("uses", *sorted(each.unit for each in providers)),
        details=(*_lines(1, first), *_lines(2, second)),
        edits=tuple(Edit(remove=each) for each in jars_of(*spare)),
    )


def _unavoidable(choices: list[list[Space]]) -> _Clash | None:
    """Strikes out each candidate that clashes with all that are left for another requirement.

    The answer is the clash that strikes out the last of a requirement's candidates.
    """
    is_narrowing = True
    while is_narrowing:
        is_narrowing = False
        for own, others in permutations(choices, 2):
            kept = [each for each in own if not all(_clash(each, other) for other in others)]
            if not kept:
                return _clash(own[0], others[0])
            is_narrowing |= len(kept) < len(own)
            own[:] = kept
    return None


def _clash(one: Space, other: Space) -> _Clash | None:
    """Frameworks let two chains of uses disagree, unless the bundle gets that package itself."""
    for gets, uses in ((one, other), (other, one)):
        for direct in gets.direct:
            for used in uses.used.get(direct.end.export.package, ()):
                if direct.clashes_with(used):
                    return direct, used
    return None


def _lines(number: int, chain: Chain) -> Iterator[str]:
    for link, following in zip(chain.links, (*chain.links[1:], None), strict=True):
        start = f"{number}. " if link is chain.links[0] else "   "
        uses = f", and that uses {following.export.package}" if following else ""
        yield f"{start}{_described(link)}{uses}."


def _described(link: Link) -> str:
    need, export = link.requirement, link.export
    if need is None or link.provider is link.user:
        return f"{link.user.called} exports its own {export.package} {export.version}"
    wanted = f"{requirements.target(need)} {requirements.version_range(need)}".strip()
    got = f"{export.version} from {link.provider.called}"
    if need.namespace == PACKAGE:
        return f"{link.user.called} imports {wanted} and gets {got}"
    return f"{link.user.called} requires the bundle {wanted} and gets {export.package} {got}"


def _way_out(own: Link, other: Link) -> str:
    """How the user of `own` would come to get the package from the provider of `other`."""
    package, file = own.export.package, own.user.file
    clause = _only_from(other, own)
    if own.provider is own.user and own.user.jar:
        return f"have {file} import {clause}, and no longer export its own copy"
    if own.requirement and own.requirement.namespace == PACKAGE:
        return f"change the import of {package} in {file} to {clause}, if it can work with that"
    return f"add {clause} to the Import-Package of {file}, if it can work with that"


def _only_from(wanted: Link, unwanted: Link) -> str:
    """An Import-Package clause that the one export matches, and the other does not."""
    package, version = wanted.export.package, wanted.export.version
    span, rival = requirements.range_for(version), requirements.range_for(unwanted.export.version)
    if span and span.partition(",")[2] != rival.partition(",")[2]:
        return requirements.import_clause(package, version)
    provider = wanted.provider
    clause = f"{package};bundle-symbolic-name={provider.name}"
    if provider.name == unwanted.provider.name:
        return f'{clause};bundle-version="[{provider.version},{provider.version}]"'
    return clause


def _could_do_without(own: Link, other: Link) -> bool:
    """Whether the import would take the other provider as it stands, if its own were gone."""
    need = own.requirement
    if not need or need.namespace != PACKAGE or own.provider is own.user or not own.provider.jar:
        return False
    if other.provider is other.user or requirements.attributes(need):
        return False
    return requirements.accepts(need, other.export.version)
