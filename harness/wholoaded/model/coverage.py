"""How much of a deployment a run looks at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wholoaded.model import exclusions
from wholoaded.model.deployment import Deployment
from wholoaded.model.topology import Topology


@dataclass(frozen=True)
class Coverage:
    deployment: Deployment
    units: Sequence[str]

    def chosen(self) -> list[str]:
        """The units to examine. An excluded one stays deployed, since others may need it."""
        return [unit for unit in self.units if not self._is_excluded(unit)]

    def skipped(self) -> tuple[str, ...]:
        """A sentence for each thing that the runtime would use, and that it was not given."""
        return tuple(exclusions.not_examined(*each) for each in self.deployment.unexamined.items())

    def unreadable(self, topology: Topology) -> tuple[str, ...]:
        """The same for each jar on a loader's path that cannot be read."""
        return tuple(
            exclusions.not_examined(source, f"it is on a class path, and cannot be read ({why})")
            for source, why in self._damaged(topology).items()
            if not self._is_excluded(source)
        )

    def notes(self, topology: Topology) -> Iterator[str]:
        """What each pattern left out."""
        for pattern, files in self.deployment.excluded.items():
            names = (*self.units, *self._damaged(topology))
            matched = (name for name in names if exclusions.matches(pattern, name))
            yield exclusions.note(pattern, [*files, *matched])

    def _is_excluded(self, name: str) -> bool:
        return any(exclusions.matches(pattern, name) for pattern in self.deployment.excluded)

    def _damaged(self, topology: Topology) -> dict[str, str]:
        left_out = set(self.units) - set(self.chosen())
        return {
            root.source: root.problem
            for node in topology.nodes.values()
            if node.label.partition(":")[2] not in left_out
            for root in node.roots
            if root.problem and not root.off_path and _is_meant_as_jar(root.source)
        }


def _is_meant_as_jar(source: str) -> bool:
    """A Class-Path may name any file by mistake, and macOS leaves a `._a.jar` beside `a.jar`."""
    name = source.rpartition("/")[2].lower()
    return name.endswith((".jar", ".war", ".zip")) and not name.startswith("._")
