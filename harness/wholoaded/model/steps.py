"""One thing to ask or do."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wholoaded.model.setup import Jar

#: The ways of asking for a name that `which` offers; cases have the finer ones too.
VIAS = ("load", "for-name", "context", "resource", "service")
FINER_VIAS = (
    "resources",
    "outside",
    "outside-for-name",
    "outside-resource",
    "outside-resources",
    "initialize",
    "reflect",
    "loaded",
)
_READ_VIAS = ("resource", "resources", "outside-resource", "outside-resources", "stream", "entry")


@dataclass(frozen=True)
class Verb:
    """A kind of step in a case, with the further keys that it needs and those that it may have.

    With no expectation, any answer to a question is only recorded. Every other step must succeed.
    """

    name: str
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()
    is_question: bool = False
    #: What `via` may be, if it takes that key.
    vias: tuple[str, ...] = (*VIAS, *FINER_VIAS)


#: The verbs of every runtime. A family adds its own.
COMMON_VERBS = (
    Verb("load", may_have=("from", "via"), is_question=True),
    Verb("call", needs=("from",), may_have=("args", "context"), is_question=True),
    Verb("cast", needs=("from", "to", "in"), is_question=True),
    Verb("read", needs=("from",), may_have=("via",), is_question=True, vias=_READ_VIAS),
    Verb("package", needs=("from", "attribute"), is_question=True),
    Verb("note", is_question=True),
    Verb("keep", needs=("from",)),
    Verb("same", needs=("from",)),
    Verb("parent"),
    Verb("collected"),
    Verb("write", needs=("content",)),
    Verb("touch"),
    Verb("delete"),
)
#: For a family whose units come and go.
LIFE_CYCLE_VERBS = (Verb("install"), Verb("uninstall"), Verb("start"), Verb("stop"), Verb("state"))


@dataclass(frozen=True)
class Step:
    """`verb` is `load` for a question, else the name of an action such as `refresh`."""

    verb: str
    target: str
    unit: str | None = None
    via: str = "load"
    details: Mapping[str, str | tuple[str, ...]] = field(default_factory=dict)
    content: str | bytes | Jar | None = None

    def __str__(self) -> str:
        words = [self.verb, self.target]
        if self.unit:
            words += ["from", self.unit]
        if self.via != "load":
            words += ["via", self.via]
        for key, value in self.details.items():
            words += [key, value if isinstance(value, str) else ", ".join(value)]
        return " ".join(words)
