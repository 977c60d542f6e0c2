"""A runtime at work: starts JVMs, reuses those it can, and ends them all."""

import contextlib
import os
import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

from wholoaded import deployments, registry, system
from wholoaded.engine import embedded, programs, protocol
from wholoaded.engine.channel import Channel
from wholoaded.engine.connection import Connection
from wholoaded.engine.http import ProcessChannel
from wholoaded.engine.naming import Naming
from wholoaded.engine.scratch import Scratch, stage
from wholoaded.engine.session import Session
from wholoaded.model import java_options
from wholoaded.model.deployment import Deployment
from wholoaded.model.errors import InputError, JvmEndedError, RunError
from wholoaded.model.options import Options
from wholoaded.model.runtime import LaunchProfile, RuntimeInfo
from wholoaded.projects.project import Source
from wholoaded.provision import installations
from wholoaded.provision.installations import Installation
from wholoaded.provision.javac import Javac
from wholoaded.provision.jdks import Jdk
from wholoaded.provision.specs import Spec
from wholoaded.provision.supplier import Supplier
from wholoaded.spi.host import Launch

#: These make short runs quicker, and change no answer.
_TUNING = (
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:MetaspaceSize=192m",
    "-XX:+ExitOnOutOfMemoryError",
)
#: Most of what outlives one collection of a scan lives to its end.
_COLLECTOR = (
    "-XX:+UseParallelGC",
    "-XX:-UseAdaptiveSizePolicy",
    "-XX:MaxNewSize=80m",
    "-XX:MaxTenuringThreshold=1",
)
#: Room that is not touched costs nothing, and a heap grows only by a full collection.
_HEAP = ("-Xms512m",)
#: Looking over this many bytes of archives takes as long as a part of a server's start.
_SLOW_TO_READ = 4 << 20
#: With such an option, one class of a package says nothing of another.
_MEDDLES = re.compile(
    r"-Xbootclasspath|-javaagent|-agent(lib|path)|--patch-module|@|-XX:VMOptionsFile"
)
#: In a deployment's folder, where the probe reads it.
_RECORDING = ".recording"


class Engine:
    """Any number of threads may deploy at once; each gets a JVM to itself."""

    def __init__(self, name: str, options: Options | None = None) -> None:
        spec = registry.parse(name)
        self.family = registry.family_of(spec)
        self.options = options or Options()
        self.installation = _install(spec, self.options.offline)
        self._host = self.family.host(self.installation, self.options)
        #: What was ignored of the runtime's own configuration.
        self.notes = (*self.installation.notes, *self._host.notes)
        self._lock = threading.Lock()
        self._idle: dict[Launch, list[Channel]] = {}
        self._running: set[Channel] = set()
        self._closed = False
        self._scratch = Scratch(self._host.jar)
        self._shared = self._scratch.folder()
        empty = self._configured(deployments.from_setup(self.family.setup(), self.family))
        self._empty = empty
        stage(self._host.configuration(empty), self._shared)
        self.info = self._info(empty, self._launch(empty, self._shared, self._shared), self._shared)

    def read(self, paths: Sequence[Source]) -> Deployment:
        """What a user's files are to this runtime."""
        if sum(map(os.path.getsize, filter(os.path.isfile, paths))) > _SLOW_TO_READ:
            self._start_ahead()
        return deployments.from_files(paths, self.family, self.options, self._local_jdk)

    def supplier(self, folder: Path = Path()) -> Supplier:
        """What fetches and compiles for a description whose paths start at that folder."""
        javac = Javac(self._local_jdk, self._own_jars, self._scratch.path, self.options.timeout)
        return Supplier(folder, javac, self.options.offline)

    @property
    def _local_jdk(self) -> Jdk | None:
        return None if self.installation.image else self.installation.jdk

    @cached_property
    def _own_jars(self) -> tuple[Path, ...]:
        """The runtime's API: its jars, or those below the lib/ and in the bin/ of its home."""
        installed = self.installation
        own = [installed.files] if installed.image else self._host.own_files(self._shared)
        found = (
            [each]
            if each.is_file()
            else [*sorted(each.glob("lib/**/*.jar")), *sorted(each.glob("bin/*.jar"))]
            for each in own
        )
        return tuple(jar.absolute() for jars in found for jar in jars)

    @contextlib.contextmanager
    def deploy(self, deployment: Deployment, one_timeout: bool = False) -> Iterator[Session]:
        """Fresh loaders on a copy of the files. `one_timeout` covers the whole session."""
        is_alone = deployment.fresh_jvm or deployment.recorded
        shares = not (is_alone or deployment.class_path or deployment.jvm_options)
        deployment = self._configured(deployment)
        shares = shares and self._host.shares_jvm(deployment)
        with contextlib.ExitStack() as stack:
            self._require_open()
            files = self._scratch.folder()
            stack.callback(self._scratch.discard, files)
            if shares:
                stage(deployment.files, files)
            else:
                stage({**deployment.files, **self._host.configuration(deployment)}, files)
            if deployment.recorded:
                stage({f"{_RECORDING}/": b""}, files)
            folder = self._shared if shares else files
            with self._lock:
                self._require_open()
                launch = self._launch(deployment, files, folder)
                idle = self._idle.setdefault(launch, []) if shares else None
                is_reused = bool(idle)
                channel = idle.pop() if idle else self._start(launch, folder)
            info, naming = self._info(deployment, launch, files), self._naming(deployment, files)
            connection = Connection(channel, naming, info, self.options.timeout, one_timeout)
            connection.is_private = deployment.start and deployment.user_files
            connection.shows_threads = not deployment.user_files
            connection.is_reused = is_reused
            stack.callback(self._release, channel, connection, idle)
            channel.share(files)
            session = Session(connection, self.family, deployment, self.notes)
            details = self._host.plan(deployment, files)
            flags = deployment.start, deployment.user_files
            try:
                session.open(protocol.Open(self.family.name, str(files), *flags, details))
                yield session
            except JvmEndedError as error:
                raise programs.with_recording(error, files / _RECORDING, naming) from None

    @contextlib.contextmanager
    def run_program(self, deployment: Deployment, main: str) -> Iterator[programs.ProgramRun]:
        """Has `java` start that class of a copy of the files, with the recorder and no probe."""
        deployment = replace(self._configured(deployment), recorded=True)
        files = self._scratch.folder()
        try:
            stage({**deployment.files, f"{_RECORDING}/": b""}, files)
            launch = self._launch(deployment, files, files)
            class_path = os.pathsep.join(map(str, launch.class_path))
            own = (f"-Djava.io.tmpdir={self._shared}", self._recorder(launch))
            options = (*own, *java_options.anchored(launch.options), "-cp", class_path)
            command = [
                *self.installation.jdk.command(options, files),
                main,
                *self.options.arguments,
            ]
            naming = self._naming(deployment, files)
            yield programs.run(command, files / _RECORDING, naming, self.options)
        finally:
            self._scratch.discard(files)

    def close(self) -> None:
        """Safe while other threads are deploying; they then get a RunError."""
        with self._lock:
            self._closed = True
            running, self._running = self._running, set()
        for channel in running:
            channel.close()
        self._scratch.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start_ahead(self) -> None:
        """Starts a server that a user's files are likely to get, unless one is waiting."""
        likely = replace(self._empty, user_files=True)
        launch = self._launch(likely, self._shared, self._shared)
        if launch.main and self._host.shares_jvm(likely) and not self.options.start:
            with self._lock:
                if not self._closed and not self._running:
                    self._idle[launch] = [self._start(launch, self._shared)]

    def _require_open(self) -> None:
        if self._closed:
            raise RunError(f"{self.info.label} has been closed.")

    def _configured(self, deployment: Deployment) -> Deployment:
        return replace(
            deployment,
            properties={**deployment.properties, **self.options.properties},
            jvm_options=(*deployment.jvm_options, *self.options.jvm_options),
        )

    def _launch(self, deployment: Deployment, files: Path, folder: Path) -> Launch:
        launch = self._host.launch(deployment, files, folder)
        return replace(
            launch,
            guarded=deployment.extends_jvm and not deployment.start,
            recording=files / _RECORDING if deployment.recorded else None,
            options=(*launch.options, *deployment.jvm_options),
            class_path=(*launch.class_path, *(files / each for each in deployment.class_path)),
        )

    def _arguments(self, launch: Launch) -> list[str]:
        agent = self._scratch.agent
        collector = () if java_options.may_choose_a_collector(launch.options) else _COLLECTOR
        heap = () if java_options.may_size_the_heap(launch.options) else _HEAP
        return [
            *_TUNING,
            *collector,
            *heap,
            f"-Djava.io.tmpdir={self._shared}",
            f"-Djava.class.path={os.pathsep.join(map(str, (*launch.class_path, agent)))}",
            *(["-Dwholoaded.guarded=true"] if launch.guarded else []),
            *(["-Dwholoaded.defineAll=true"] if any(map(_MEDDLES.match, launch.options)) else []),
            *([self._recorder(launch)] if launch.recording else []),
            *launch.placement,
            *java_options.anchored(launch.options),
            f"-javaagent:{agent}",  # Last, so that a user's agents are ready when it starts.
        ]

    def _recorder(self, launch: Launch) -> str:
        return f"-javaagent:{self._scratch.recorder}={launch.recording}"

    def _launcher(self, launch: Launch) -> str:
        if self.installation.image:
            return "docker"
        if launch.guarded and launch.class_path:
            return "java"  # JPype would run their JDBC drivers, or their copy of itself.
        embeds = self.options.launcher == "jpype" and not launch.main and not launch.recording
        jdk = self.installation.jdk
        return "jpype" if embeds and embedded.can_serve(jdk, self._arguments(launch)) else "java"

    def _start(self, launch: Launch, folder: Path) -> Channel:
        jdk, arguments = self.installation.jdk, self._arguments(launch)
        exits = java_options.have_an_agent(launch.options)
        channel: Channel
        if image := self.installation.image:
            from wholoaded.engine.containers.channel import ContainerChannel

            folders = (folder, self._shared, self._scratch.agent.parent)
            channel = ContainerChannel(image, jdk, [*arguments, *launch.main], folders)
        elif self._launcher(launch) == "jpype":
            channel = embedded.EmbeddedChannel(jdk, arguments, folder, exits)
        else:
            main = launch.main or ("wholoaded.agent.Agent",)
            channel = ProcessChannel(jdk, [*arguments, *main], folder, exits)
        self._running.add(channel)
        return channel

    def _release(
        self, channel: Channel, connection: Connection, idle: list[Channel] | None
    ) -> None:
        """Puts the JVM among the `idle` if it can serve again, and else ends it."""
        with contextlib.suppress(RunError):
            if idle is not None:
                connection.send(protocol.Close(), protocol.CloseReply)
        reusable, connection.alive = connection.alive, False
        with self._lock:
            if idle is not None and reusable:
                idle.append(channel)
                return
            self._running.discard(channel)
        channel.close()

    def _info(self, deployment: Deployment, launch: Launch, files: Path) -> RuntimeInfo:
        launcher, given = self._launcher(launch), self.installation
        info = RuntimeInfo(
            given.label,
            given.kind,
            given.version if given.path else deployment.runtime_version or given.version,
            given.jdk.version,
            LaunchProfile(launcher, launch.options, deployment.properties, launch.framework),
            family=self.family.name,
        )
        return self._host.describe(info, files)

    def _naming(self, deployment: Deployment, files: Path) -> Naming:
        jdk = self.installation.jdk.home
        return Naming(
            {self._scratch.path: "", self._shared: "", files: "", jdk: "jrt:", jdk / "jre": "jrt:"}
            | {files / path: name for path, name in deployment.names.items()}
            | self._host.own_files(files),
            files,
        )


def _install(spec: Spec, offline: bool) -> Installation:
    if spec.image is None:
        return installations.install(spec, offline)
    if system.IS_WINDOWS:  # The container has each folder under the same path.
        raise InputError("An image cannot be run from Windows.", "Use WSL, or tomcat@VERSION.")
    from wholoaded.engine.containers import images

    return images.install(spec)
