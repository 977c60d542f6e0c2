"""Every message between the harness and the probe.

Each is one line of JSON. A request names itself in `op`, and is answered by one `Done`, `Refused`
or `Failed`. A session is an `Open`, any other requests, and a `Close` if its JVM is to serve again.
Locations are as the JVM has them, until `Naming` gives them the user's names.
"""

from collections.abc import Mapping
from typing import Generic, TypeVar

from msgspec import Raw, Struct

from wholoaded.knowledge.frameworks import Conventions
from wholoaded.model.observation import Thrown
from wholoaded.model.runs import HostFailure
from wholoaded.model.survey import Fault, Hook, HostFinding, Library, Service, Unread
from wholoaded.model.topology import Copy

Reply = TypeVar("Reply")


class Request(Struct, tag_field="op", tag=str.lower):
    pass


class Done(Struct, Generic[Reply], tag_field="status", tag="done"):
    reply: Reply


class Refused(Struct, tag_field="status", tag="refused"):
    """The request was a mistake, such as one for an unknown unit. The session goes on."""

    cause: str
    hint: str


class Failed(Struct, tag_field="status", tag="failed"):
    """The probe or the runtime threw. The session is over."""

    cause: str


class Answer(Struct):
    """A class or a resource, a loader, a value or an error. With none of them, a step is done."""

    node: int | None = None
    loader: str | None = None
    class_name: str | None = None
    source: str | None = None
    sha256: str | None = None
    value: str | None = None
    error: Thrown | None = None
    #: Every copy of that name in the deployment.
    copies: tuple[Copy, ...] = ()
    #: Of a service's provider. It takes the place of the AskReply's, which is the interface's.
    in_module: bool | None = None


class Open(Request):
    """Deploys what is in the folder `files`. `details` is what the family's `Host.plan` gave."""

    family: str
    files: str
    start: bool
    user_files: bool
    details: object


class Act(Request):
    """Any step but a question. `files` holds what a `write` step writes, in Base64, by path."""

    verb: str
    target: str
    unit: str | None
    details: Mapping[str, str | tuple[str, ...]]
    files: Mapping[str, str]


class StateReply(Struct):
    """To `Open` and `Act`: the units that there now are, and what went otherwise than planned."""

    units: tuple[str, ...]
    notes: tuple[str, ...]
    answers: tuple[Answer, ...] = ()


class Ask(Request):
    name: str
    unit: str
    via: str


class AskReply(Struct):
    #: The unit's full name, and its node.
    unit: str
    asked: int
    #: These three are explained at `topology.Answer`.
    known: bool
    in_module: bool
    missed: bool
    #: Changes whenever a `Describe` would give another reply.
    epoch: str
    answers: tuple[Answer, ...]
    #: The node of the context loader, if that was asked in the unit's place.
    context: int | None = None


class AtOnce(Request):
    """Takes these steps at the same moment, each on a thread of its own."""

    requests: tuple[Ask | Act, ...]


class AtOnceReply(Struct):
    #: For each request, the reply that it would get alone.
    replies: tuple[Raw, ...]


class Defined(Struct, tag_field="outcome", tag="defined"):
    loader: str
    source: str
    sha256: str


class Threw(Struct, tag_field="outcome", tag="threw"):
    type: str
    message: str


class Scan(Request):
    """Asks the unit at that position for every class that it holds or refers to, and links them."""

    position: int
    threads: int
    frameworks: Conventions
    #: The packages below which many unrelated projects lie, such as org.apache.
    umbrellas: tuple[str, ...]
    #: By class, the service whose providers its static methods look for.
    facades: Mapping[str, str]
    #: The folder in which it keeps what each jar's bytes say, if it can reach one.
    indexes: str | None


class ScanReply(Struct):
    """The fields are explained at `UnitSurvey`. A unit with `no_loader` has no classes."""

    node: int
    held: tuple[str, ...]
    no_loader: Threw | None = None
    #: The checksum of each class that loads, by loader, source and name.
    defined: dict[str, dict[str, dict[str, int]]] = {}
    sha256: dict[str, str] = {}
    threw: dict[str, Threw] = {}
    unloadable: dict[str, str] = {}
    faults: tuple[Fault, ...] = ()
    copies: dict[str, tuple[Copy, ...]] = {}
    entries: tuple[str, ...] = ()
    programs: tuple[str, ...] = ()
    own_code: tuple[str, ...] = ()
    libraries: tuple[Library, ...] = ()
    services: tuple[Service, ...] = ()
    hooks: tuple[Hook, ...] = ()
    unread: tuple[Unread, ...] = ()
    findings: tuple[HostFinding, ...] = ()
    notes: tuple[str, ...] = ()


class Question(Struct):
    unit: str
    name: str


class Resolve(Request):
    """Loads each class in turn, and stops early after a question that adds a wire."""

    questions: tuple[Question, ...]


class ResolveReply(Struct):
    outcomes: tuple[Defined | Threw, ...]


class Read(Request):
    """Asks for a class and its files. If `user` names a class, its own loader is asked.

    Besides the ways of asking, `via` may be "link", which also has the JVM verify the class.
    """

    name: str
    unit: str
    via: str
    user: str


class ReadReply(Struct):
    """The fields are explained at `ClassFiles`."""

    outcome: Defined | Threw
    copies: dict[str, bytes]
    lineage: tuple[bytes, ...] = ()
    is_exported: bool = True
    is_open: bool = True


class Finish(Request):
    """Starts what `Open` has left for later, such as lazy bundles. The JVM must be recorded."""


class Get(Request):
    """Sends a started webapp a GET. `path` is what follows its context path in the URL."""

    unit: str
    path: str


class RunReply(Struct):
    """To `Finish` and `Get`: the failures since the last such reply, and a `Get`'s answer.

    Its `status` is 0 if the unit is not one to ask.
    """

    failures: tuple[HostFailure, ...]
    status: int = 0
    location: str = ""


class Recorded(Request):
    """Asks for all that the recorder has written so far."""


class RecordedReply(Struct):
    text: str


class Describe(Request):
    pass


class DescribeReply(Struct):
    #: Each has the fields of `Node`, or of the family's class for its `order`.
    nodes: tuple[Raw, ...]
    settings: dict[str, str]


class Close(Request):
    pass


class CloseReply(Struct):
    pass
