"""What a step should give, and on which runtimes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from wholoaded import registry
from wholoaded.conformance.tables import one_of
from wholoaded.model.observation import Observation
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.versions import within


def _require_ranges(ranges: str) -> None:
    within("0", ranges)


def _require_registered(name: str) -> None:
    if name not in registry.by_any_name():
        raise ValueError(f"should be {one_of(list(map(repr, registry.by_any_name())))}")


Ranges = Annotated[str, _require_ranges]
#: Of a family or of a kind.
RuntimeName = Annotated[str, _require_registered]


@dataclass(frozen=True, kw_only=True)
class Condition:
    runtime: RuntimeName | None = None
    versions: Ranges = ""
    jdk: Ranges = ""

    def holds(self, runtime: RuntimeInfo) -> bool:
        return (
            self.runtime in (None, runtime.kind, runtime.family)
            and within(runtime.version, self.versions)
            and within(runtime.jdk, self.jdk)
        )


@dataclass(frozen=True, kw_only=True)
class Expectation:
    """A list speaks of several answers in order. In a text, `*` stands for any characters."""

    defined_by: str | list[str] | None = None
    source: str | list[str] | None = None
    raises: str | None = None
    value: str | bool | int | list[str] | None = None
    one_of: Sequence["Expectation"] = ()

    def __post_init__(self) -> None:
        if self.raises and (self.defined_by or self.source or self.value is not None):
            raise ValueError("a step that raises has no defined_by, source or value")
        if self.value == []:
            raise ValueError('for no answers, write raises = "not-found"')
        if any(each.is_empty for each in self.one_of):
            raise ValueError("each of one_of needs defined_by, source, raises or value")

    @property
    def is_empty(self) -> bool:
        return not self._parts() and not self.one_of

    def met_by(self, observations: Sequence[Observation], units: Sequence[str]) -> bool:
        if self.one_of and not any(each.met_by(observations, units) for each in self.one_of):
            return False
        for key, wanted in self._parts().items():
            texts = wanted if isinstance(wanted, list) else [wanted]
            if len(texts) != len(observations):
                return False
            for text, observation in zip(texts, observations, strict=True):
                pattern = ".*".join(map(re.escape, text.split("*")))
                if not any(
                    re.fullmatch(pattern, each, re.S) for each in _names(key, observation, units)
                ):
                    return False
        return True

    def describe(self) -> str:
        parts = {
            key: wanted if isinstance(wanted, str) else "; ".join(wanted)
            for key, wanted in self._parts().items()
        }
        words = [parts.get("raises"), parts.get("defined_by")]
        if "source" in parts:
            words.append(f"from {parts['source']}")
        if "value" in parts:
            values = self.value if isinstance(self.value, list) else [parts["value"]]
            words.append("; ".join(map(repr, values)))
        words.append(" or ".join(each.describe() for each in self.one_of))
        return " ".join(filter(None, words))

    def _parts(self) -> dict[str, str | list[str]]:
        value = str(self.value).lower() if isinstance(self.value, int) else self.value
        parts = {
            "defined_by": self.defined_by,
            "source": self.source,
            "raises": self.raises,
            "value": value,
        }
        return {key: wanted for key, wanted in parts.items() if wanted is not None}


def _names(key: str, observation: Observation, units: Sequence[str]) -> list[str]:
    """The ways in which a case may write this part of an observation."""
    found = {
        "defined_by": observation.loader,
        "source": observation.source,
        "raises": observation.error.type if observation.error else None,
        "value": observation.value,
    }[key]
    if found is None:
        return []
    if key == "raises":
        without_package = found.rpartition(".")[2]
        return [found, without_package, without_package.rpartition("$")[2]]
    # A loader that is named after its unit can do without the version, where the name is unique.
    if key == "defined_by" and (versioned := re.fullmatch(r"(\w+):(.*)@\d[^@]*", found)):
        prefix, name = versioned.groups()
        if sum(unit.rpartition("@")[0] == name for unit in units) <= 1:
            return [found, f"{prefix}:{name}"]
    return [found]


@dataclass(frozen=True, kw_only=True)
class Conditional(Expectation, Condition):
    """What a vendor documents for some releases, in place of the step's own expectation."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.runtime or self.versions or self.jdk):
            raise ValueError("say where it applies: runtime, versions or jdk")
