"""What a step should give, and on which runtimes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import AfterValidator, StrictBool, StrictInt

from wholoaded import registry
from wholoaded.conformance.documents import TABLE
from wholoaded.model.observation import Observation
from wholoaded.model.runtime import RuntimeInfo
from wholoaded.model.versions import within


def _checked(ranges: str) -> str:
    within("0", ranges)
    return ranges


def _registered(name: str) -> str:
    if name not in registry.by_any_name():
        *others, last = map(repr, registry.by_any_name())
        raise ValueError(f"should be {', '.join(others)} or {last}")
    return name


Ranges = Annotated[str, AfterValidator(_checked)]
#: Of a family or of a kind.
RuntimeName = Annotated[str, AfterValidator(_registered)]


@dataclass(frozen=True, kw_only=True)
class Condition:
    __pydantic_config__: ClassVar = TABLE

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

    __pydantic_config__: ClassVar = TABLE

    defined_by: str | list[str] | None = None
    source: str | list[str] | None = None
    raises: str | None = None
    value: str | StrictBool | StrictInt | None = None
    one_of: Sequence["Expectation"] = ()

    def __post_init__(self) -> None:
        if self.raises and (self.defined_by or self.source or self.value is not None):
            raise ValueError("a step that raises has no defined_by, source or value")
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
            words.append(repr(parts["value"]))
        words.append(" or ".join(each.describe() for each in self.one_of))
        return " ".join(filter(None, words))

    def _parts(self) -> dict[str, str | list[str]]:
        value = str(self.value).lower() if isinstance(self.value, bool) else str(self.value)
        parts = {
            "defined_by": self.defined_by,
            "source": self.source,
            "raises": self.raises,
            "value": None if self.value is None else value,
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
