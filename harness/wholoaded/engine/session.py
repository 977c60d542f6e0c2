"""One deployment in one JVM: puts steps to the probe, and reads its replies into values."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

import msgspec

from wholoaded import knowledge
from wholoaded.archives import building, zips
from wholoaded.engine import indexes, protocol, recordings
from wholoaded.engine.connection import Connection
from wholoaded.knowledge import frameworks, published
from wholoaded.model.class_files import ClassFiles
from wholoaded.model.coverage import Coverage
from wholoaded.model.deployment import Deployment
from wholoaded.model.errors import InputError, RunError
from wholoaded.model.observation import Explanation, Observation, Thrown
from wholoaded.model.recording import Recording
from wholoaded.model.steps import FINER_VIAS, VIAS, Step
from wholoaded.model.survey import Defined, Fault, HostFinding, LoadResult, Service, UnitSurvey
from wholoaded.model.topology import Answer, Copy, Node, Topology
from wholoaded.reasons import UNEXPLAINED, explain
from wholoaded.spi.family import Family


class Session:
    def __init__(
        self, connection: Connection, family: Family, deployment: Deployment, notes: Sequence[str]
    ) -> None:
        #: The runtime as it was launched for this deployment.
        self.info = connection.info
        self.units: tuple[str, ...] = ()
        self.naming = connection.naming
        self.in_reused_jvm = connection.is_reused
        self._connection = connection
        self._family = family
        self._deployment = deployment
        self._notes = [*notes, *deployment.notes]
        self._source = cache(connection.naming.source)
        self._message = connection.naming.message
        self._epoch: str | None = None
        self._topology: Topology | None = None

    def open(self, request: protocol.Open) -> None:
        self._change(self._connection.send(request, protocol.StateReply))

    def retire(self) -> None:
        """Ends the session, and keeps its JVM from serving another."""
        self._connection.alive = False

    @property
    def notes(self) -> tuple[str, ...]:
        """What was ignored, skipped or unreadable."""
        unreadable = (
            f"Could not read {root.source}: {root.problem}."
            for node in self.topology().nodes.values()
            for root in node.roots
            if root.problem and not any(f" {root.source}: " in note for note in self._notes)
        )
        left_out = self.coverage.notes(self.topology())
        return tuple(dict.fromkeys((*self._notes, *unreadable, *left_out)))

    @property
    def coverage(self) -> Coverage:
        return Coverage(self._deployment, self.units)

    def only_unit(self) -> str:
        if len(self.units) != 1:
            raise InputError("Say which unit to ask.", f"The units are: {', '.join(self.units)}.")
        return self.units[0]

    def ask(self, name: str, unit: str | None = None, via: str = "load") -> list[Observation]:
        """Every answer of that unit, or of each unit in turn, with its explanation."""
        if via not in (vias := (*VIAS, *FINER_VIAS)):
            raise InputError(f"There is no via={via!r}.", f"Choose from: {', '.join(vias)}.")
        requests = (
            protocol.Ask(name, x, via) for x in ([unit] if unit else self.coverage.chosen())
        )
        return [
            seen
            for each in requests
            for seen in self._asked(each, self._connection.send(each, protocol.AskReply))
        ]

    def run(self, step: Step) -> list[Observation]:
        if step.verb == "load":
            return self.ask(step.target, step.unit or self.only_unit(), step.via)
        return self.act(step, _files_of(step))

    def run_at_once(self, steps: Sequence[Step]) -> list[list[Observation]]:
        """What each step gave. Several have a thread each, and one alone has the session's."""
        if len(steps) == 1:
            return [self.run(steps[0])]
        requests = tuple(
            protocol.Ask(each.target, each.unit or self.only_unit(), each.via)
            if each.verb == "load"
            else _action(each, _files_of(each))
            for each in steps
        )
        replies = self._connection.send(protocol.AtOnce(requests), protocol.AtOnceReply).replies
        return [
            self._asked(request, msgspec.json.decode(reply, type=protocol.AskReply))
            if isinstance(request, protocol.Ask)
            else self._acted(request, msgspec.json.decode(reply, type=protocol.StateReply))
            for request, reply in zip(requests, replies, strict=True)
        ]

    def act(self, step: Step, files: Mapping[str, bytes]) -> list[Observation]:
        request = _action(step, files)
        return self._acted(request, self._connection.send(request, protocol.StateReply))

    @cached_property
    def _conventions(self) -> frameworks.Conventions:
        return frameworks.conventions()

    def survey(self, position: int, threads: int) -> UnitSurvey:
        """Scans the unit at that position of `units`."""
        folder = None if self.info.launch.launcher == "docker" else indexes.folder()
        request = protocol.Scan(
            position,
            threads,
            self._conventions,
            published.UMBRELLAS,
            knowledge.FACADES,
            str(folder) if folder else None,
        )
        reply = self._connection.send(request, protocol.ScanReply)
        self._topology = None
        self._notes += map(self._message, reply.notes)
        classes: dict[str, LoadResult] = {k: self._thrown(v) for k, v in reply.threw.items()}
        for loader, locations in reply.defined.items():
            for location, checksums in locations.items():
                source = self._source(location)
                for name, checksum in checksums.items():
                    classes[name] = Defined(loader, source, reply.sha256.get(name, ""), checksum)
        return UnitSurvey(
            self.units[position],
            reply.node,
            reply.held,
            failure=self._thrown(reply.no_loader) if reply.no_loader else None,
            classes=classes,
            unloadable={name: self._source(each) for name, each in reply.unloadable.items()},
            faults=tuple(map(self._fault, reply.faults)),
            copies={name: self._copies(each) for name, each in reply.copies.items()},
            entries=reply.entries,
            programs=reply.programs,
            own_code=tuple(map(self._source, reply.own_code)),
            libraries=tuple(replace(x, source=self._source(x.source)) for x in reply.libraries),
            services=tuple(map(self._service, reply.services)),
            hooks=reply.hooks,
            unread=tuple(replace(x, source=self._source(x.source)) for x in reply.unread),
            findings=tuple(map(self._finding, reply.findings)),
        )

    def resolve(self, questions: Sequence[tuple[str, str]]) -> list[LoadResult]:
        """Asks each unit for its class, and stops early after a question that adds a wire."""
        request = protocol.Resolve(tuple(protocol.Question(*each) for each in questions))
        reply = self._connection.send(request, protocol.ResolveReply)
        return [self._load_result(each) for each in reply.outcomes]

    def read(self, name: str, unit: str, via: str = "load", user: str = "") -> ClassFiles:
        """What the unit gets for that name, or the code of the class `user` in it."""
        reply = self._connection.send(protocol.Read(name, unit, via, user), protocol.ReadReply)
        copies = tuple(sorted((self._source(at), each) for at, each in reply.copies.items()))
        result = self._load_result(reply.outcome)
        return ClassFiles(result, reply.lineage, copies, reply.is_exported, reply.is_open)

    def finish_start(self) -> protocol.RunReply:
        return self._connection.send(protocol.Finish(), protocol.RunReply)

    def get(self, unit: str, path: str) -> protocol.RunReply:
        return self._connection.send(protocol.Get(unit, path), protocol.RunReply)

    def recording(self) -> Recording:
        text = self._connection.send(protocol.Recorded(), protocol.RecordedReply).text
        if "\n" not in text:
            raise RunError(
                "The recorder has written nothing.", "Make room in the temporary folder."
            )
        return recordings.parse(text.encode(), "The recording")

    def topology(self) -> Topology:
        """The loaders and wires as the last step left them."""
        if self._topology is None:
            reply = self._connection.send(protocol.Describe(), protocol.DescribeReply)
            nodes = {node.id: node for node in map(self._node, reply.nodes)}
            self._topology = Topology(nodes, reply.settings)
        return self._topology

    def node(self, unit: str) -> Node | None:
        """The unit's place in the topology, if it has one. Asking resolves nothing."""
        [answer] = self.act(Step("node", unit), {})
        return self.topology().nodes.get(int(answer.value or 0))

    def _change(self, reply: protocol.StateReply) -> None:
        self.units, self._topology = reply.units, None
        self._notes += map(self._message, reply.notes)

    def _acted(self, request: protocol.Act, reply: protocol.StateReply) -> list[Observation]:
        self._change(reply)
        question = Observation(request.target, request.unit, request.verb)
        return [self._observation(question, each) for each in reply.answers]

    def _asked(self, request: protocol.Ask, reply: protocol.AskReply) -> list[Observation]:
        return list(map(self._explained, self._answers(request.name, request.via, reply)))

    def _explained(self, answer: Answer) -> Observation:
        topology = self.topology()
        try:
            return explain(self._family.search(answer, topology, self.info))
        except Exception as error:  # A broken runtime may report any wires. Its answer stands.
            reason = (
                f"The loaders and wires that the runtime reports could not be followed: {error!r}."
            )
            return replace(answer.observation, rule=UNEXPLAINED, explanation=Explanation(reason))

    def _answers(self, name: str, via: str, reply: protocol.AskReply) -> list[Answer]:
        if reply.epoch != self._epoch:
            self._epoch, self._topology = reply.epoch, None
        answers = []
        for each in reply.answers:
            if via == "service":
                question = Observation(each.class_name or name, reply.unit, via, service=name)
            else:
                question = Observation(name, reply.unit, via)
            answers.append(
                Answer(
                    self._observation(question, each),
                    asked=reply.context or reply.asked,
                    definer=each.node,
                    known=reply.known,
                    in_module=reply.in_module if each.in_module is None else each.in_module,
                    missed=reply.missed,
                    copies=self._copies(each.copies),
                )
            )
        return answers

    def _observation(self, question: Observation, answer: protocol.Answer) -> Observation:
        return replace(
            question,
            loader=answer.loader,
            source=answer.source and self._source(answer.source),
            sha256=answer.sha256,
            error=self._thrown(answer.error) if answer.error else None,
            value=answer.value and self._source(answer.value),
        )

    def _fault(self, fault: Fault) -> Fault:
        return replace(
            fault,
            detail=self._message(fault.detail),
            user_source=self._source(fault.user_source),
            lacking=fault.lacking and self._source(fault.lacking),
        )

    def _finding(self, found: HostFinding) -> HostFinding:
        return replace(
            found,
            cause=self._message(found.cause),
            detail=self._message(found.detail),
            advice=self._message(found.advice),
        )

    def _service(self, service: Service) -> Service:
        providers = (
            replace(p, source=self._source(p.source), problem=self._message(p.problem))
            for p in service.providers
        )
        lookup = service.lookup
        if lookup:
            lookup = replace(lookup, user_source=self._source(lookup.user_source))
        return replace(service, providers=tuple(providers), lookup=lookup)

    def _load_result(self, outcome: protocol.Defined | protocol.Threw) -> LoadResult:
        if isinstance(outcome, protocol.Threw):
            return self._thrown(outcome)
        return Defined(outcome.loader, self._source(outcome.source), outcome.sha256)

    def _thrown(self, error: Thrown | protocol.Threw) -> Thrown:
        return Thrown(error.type, self._message(error.message))

    def _copies(self, copies: Sequence[Copy]) -> tuple[Copy, ...]:
        return tuple(
            Copy(c.node, self._source(c.root), self._source(c.source), c.sha256, c.eligible)
            for c in copies
        )

    def _node(self, text: msgspec.Raw) -> Node:
        node = msgspec.json.decode(text, type=Node)
        if node.order in self._family.nodes:
            node = msgspec.json.decode(text, type=self._family.nodes[node.order])
        roots = (replace(root, source=self._source(root.source)) for root in node.roots)
        return replace(node, roots=tuple(roots))


def _files_of(step: Step) -> dict[str, bytes]:
    if step.verb in ("touch", "delete"):
        zips.require_inside(step.target)
    return {} if step.content is None else building.tree({step.target: step.content})


def _action(step: Step, files: Mapping[str, bytes]) -> protocol.Act:
    encoded = {path: base64.b64encode(content).decode() for path, content in files.items()}
    details = {**step.details, **({} if step.via == "load" else {"via": step.via})}
    return protocol.Act(step.verb, step.target, step.unit, details, encoded)
