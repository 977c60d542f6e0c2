"""Causes in which nothing here has a package, a bundle or a host. One absent bundle is one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wholoaded import knowledge
from wholoaded.contracts import Contracts, gathering
from wholoaded.families.osgi import requirements
from wholoaded.families.osgi.requirements import HOST, PACKAGE
from wholoaded.families.osgi.resolution import mismatches
from wholoaded.families.osgi.resolution.installed import Installed, coordinates
from wholoaded.families.osgi.wiring import BundleNode, Requirement, jars_of
from wholoaded.knowledge import published
from wholoaded.model.artifacts import Coordinates
from wholoaded.model.changes import some
from wholoaded.model.problems import Cause, Edit
from wholoaded.model.survey import UnitSurvey, package_of
from wholoaded.rules.missing_class import removed

_DOMAINS = ("com", "org", "net", "io")
#: Words that group the libraries of one maker, as in `org.osgi.service.log`.
_GROUPINGS = ("service", "util", "commons")


@dataclass(frozen=True)
class _Want:
    bundle: BundleNode
    requirement: Requirement

    @property
    def package(self) -> str:
        return requirements.target(self.requirement)


class Absences:
    """Sorts the packages that nothing exports by the bundle that they seem to belong to."""

    def __init__(self, installed: Installed, unresolved: Sequence[BundleNode], jdk: int) -> None:
        self._installed = installed
        self._jdk = jdk
        wants = [
            _Want(bundle, each)
            for bundle in unresolved
            for each in requirements.mandatory(bundle)
            if each.namespace == PACKAGE and not installed.offers(requirements.target(each))
        ]
        libraries = tuple(each.library for each in installed.bundles.values())
        unit = UnitSurvey("", -1, (), libraries=libraries)
        wanted = {each.jar: () for each in unresolved}
        self._contracts = Contracts(gathering.at_hand(unit, wanted))
        self._inhabited = {above for each in installed.packages for above in _outermost_first(each)}
        self._causes = self._by_library(wants)

    def cause(self, bundle: BundleNode, unmet: Requirement) -> Cause:
        name = requirements.target(unmet)
        if unmet.namespace != PACKAGE:
            return self._of_bundle(bundle, unmet)
        # The facts are about classes, so they are asked about any one in the package.
        api = knowledge.removed_api(f"{name}.Any", self._jdk)
        cause = (
            (api and removed(api))
            or self._of_other_version(bundle, unmet)
            or self._causes[self._library(name)]
        )
        return cause if cause.culprits else replace(cause, culprits=jars_of(bundle))

    def _of_bundle(self, bundle: BundleNode, unmet: Requirement) -> Cause:
        name = requirements.target(unmet)
        supplier = self._supplier(_Want(bundle, unmet))
        wanted = supplier or f"the bundle {name} {requirements.version_range(unmet)}".strip()
        if unmet.namespace == HOST:
            title, advice = f"The host {name} is missing", f"Add {wanted}, or remove the fragment."
        else:
            title, advice = f"The bundle {name} is missing", f"Add {wanted}."
        key = ("absent", supplier.name if supplier else name)
        return Cause(title, jars_of(bundle), advice, key, edits=_adding(supplier))

    def _of_other_version(self, bundle: BundleNode, unmet: Requirement) -> Cause | None:
        """A package is new, or dropped, if the one above it is here outside the same range."""
        above = requirements.import_of(bundle, package_of(requirements.target(unmet)))
        span = requirements.version_range(unmet)
        if not above or above.candidates or requirements.version_range(above) != span:
            return None
        misfits = mismatches.misfits(above, self._installed)
        if not misfits or misfits[0].is_in_range:
            return None
        return mismatches.cause(bundle, above, misfits)

    def _by_library(self, wants: Sequence[_Want]) -> dict[str, Cause]:
        groups: dict[str, list[_Want]] = defaultdict(list)
        for want in wants:
            groups[self._library(want.package)].append(want)
        causes, unnamed = {}, {}
        for library, group in groups.items():
            if supplier := next(filter(None, map(self._supplier, group)), None):
                causes[library] = _of_artifact(supplier, group[0])
            else:
                unnamed[library] = group
        # Packages that the same bundles miss in the same range are taken for those of one bundle.
        alike: dict[frozenset[tuple[int, str]], list[str]] = defaultdict(list)
        for library, group in unnamed.items():
            spans = ((w.bundle.id, requirements.version_range(w.requirement)) for w in group)
            alike[frozenset(spans)].append(library)
        for libraries in alike.values():
            cause = _of_unknown_bundle([want for each in libraries for want in unnamed[each]])
            causes.update(dict.fromkeys(libraries, cause))
        return causes

    def _library(self, package: str) -> str:
        """The widest package around this one of which nothing is here, short of a whole domain."""
        shortest = 3 if package.partition(".")[0] in _DOMAINS else 2
        wide = _outermost_first(package)[shortest - 1 :]
        absent = (each for each in wide if each not in self._inhabited)
        return next((each for each in absent if each.split(".")[-1] not in _GROUPINGS), package)

    def _supplier(self, want: _Want) -> Coordinates | None:
        """The artifact that has it, by the POM of the bundle or by what is well known."""
        if listed := self._contracts.named_like(want.bundle.jar, want.package):
            found = Coordinates(listed.group, listed.name, listed.version)
        elif known := published.artifact_with(f"{want.package}.Any"):
            found = known
        else:
            return None
        user, family = coordinates(want.bundle), published.family_of(found)
        if not found.version and family and family == published.family_of(user):
            return found.at(user.version)
        return found


def _outermost_first(package: str) -> list[str]:
    parts = package.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]


def _adding(supplier: Coordinates | None) -> tuple[Edit, ...]:
    return (Edit(add=supplier),) if supplier and supplier.is_whole else ()


def _of_artifact(supplier: Coordinates, want: _Want) -> Cause:
    """Not every artifact is a bundle, so the advice also says what would do."""
    wanted = f"{want.package} {requirements.version_range(want.requirement)}".strip()
    return Cause(
        f"{supplier.name} is missing",
        (),
        f"Add {supplier}, or another bundle that exports {wanted}.",
        ("absent", supplier.name),
        edits=_adding(supplier),
    )


def _of_unknown_bundle(wants: Sequence[_Want]) -> Cause:
    packages = sorted({each.package for each in wants})
    span = requirements.version_range(wants[0].requirement)
    them = "it" if len(packages) == 1 else "them"
    return Cause(
        f"No bundle exports {some(packages)}",
        (),
        f"Add the bundle that exports {them}{f' in the range {span}' if span else ''}, "
        "or import with resolution:=optional.",
    )
