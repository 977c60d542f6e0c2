"""Reported sources and hashes, held against evidence that the probe has no part in.

`pytest -s` shows how many of each were compared.
"""

import re
from contextlib import ExitStack
from itertools import chain

import pytest

from benchmarks import inputs
from support import KINDS, only_whole, write
from wholoaded import deployments
from wholoaded.archives import zips
from wholoaded.conformance import cases
from wholoaded.engine.engine import Engine
from wholoaded.engine.scratch import stage
from wholoaded.families.osgi.deployment import OsgiDeployment
from wholoaded.model.options import Options
from wholoaded.model.setup import Jar
from wholoaded.model.survey import Defined
from witness import Witness, digest, files_at, forget_files


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    return tmp_path_factory.mktemp("modules")


@pytest.fixture
def witness(tmp_path_factory, modules):
    witness = Witness(tmp_path_factory.mktemp("logs"), modules)
    yield witness
    print(dict(witness.counts))
    forget_files()


@pytest.fixture
def logging(witness):
    """Starts an engine whose JVMs write the witness's log, and define each class of a scan."""
    options = Options(jvm_options=(witness.option, "-Dwholoaded.defineAll=true"), timeout=600)
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(Engine(name, options))


def class_file(name):
    return re.sub(r"^\[+L|;$", "", name).replace(".", "/") + ".class"


def is_a_file(seen):
    """A folder has no hash to check, and a compiled JSP no original."""
    path = seen.value if seen.via == "find_entries" else seen.name
    return seen.source and not path.endswith("/") and "runtime:/work" not in seen.source


def bundles_of(deployment):
    return deployment.bundles if isinstance(deployment, OsgiDeployment) else ()


def fewest(witness):
    return min(witness.counts[each] for each in ("hashes", "defined bytes", "sources"))


def follow(case, engine, witness, folder):
    """Runs a case's steps, beside a second copy of its files that no runtime touches."""
    table = engine.supplier(case.folder).supply(case.on(engine.info))
    deployment = deployments.from_setup(table, engine.family)
    with_launcher = engine._host.configuration(deployment) if engine.info.kind == "boot" else {}
    stage({**deployment.files, **with_launcher}, folder)
    bundles = {u.id: f"{folder}/{u.path}" for u in bundles_of(deployment)}
    witness.attend(engine.installation, folder, bundles)
    rewritten = bool(re.search("(?i)weaver|jakartaConverter", case.info.text))
    # Felix names the file that a bundle was first installed from, and Tomcat the first folder
    # that is mounted at WEB-INF/classes. The logged checksum still tells the copies apart.
    updated = engine.info.kind == "felix" and any(
        each.step.verb == "update" for each in table.steps
    )
    misnamed = updated or "<PreResources" in case.info.text
    with engine.deploy(deployment) as session:
        witness.catch_up()
        rounds = ([each.step for each in steps] for steps in table.rounds)
        taken = (zip(steps, session.run_at_once(steps), strict=True) for steps in rounds)
        for step, answers in chain.from_iterable(taken):
            witness.catch_up()
            if step.content is not None:
                write(folder, {step.target: step.content})
                forget_files()
            for seen in filter(is_a_file, answers):
                if "resource" in seen.via:
                    witness.check_hash(seen.source, seen.name.lstrip("/"), seen.sha256)
                elif step.verb == "find_entries":
                    witness.check_hash(seen.source, seen.value, seen.sha256)
                else:
                    entry = class_file(seen.name) if step.verb == "load" else None
                    entry = witness.check_hash(seen.source, entry, seen.sha256)
                    witness.check_class(seen.source, entry, rewritten=rewritten, misnamed=misnamed)


@pytest.mark.parametrize("name", KINDS)
def test_the_catalogue(logging, witness, sample, tmp_path, name):
    engine = logging(name)
    runnable = [
        case
        for case in cases.load()
        if case.table.condition.holds(engine.info) and "jvm-refused" not in case.info.text
    ]
    chosen = sample(runnable, 12 if engine.info.family == "osgi" else 6)
    disagreements = []
    for case in chosen:
        try:
            follow(case, engine, witness, tmp_path / case.info.id)
        except AssertionError as error:
            disagreements.append(f"{case.info.id}: {error}")
    assert not disagreements, "\n".join(disagreements)
    assert fewest(witness) >= len(chosen) / 4


@pytest.mark.parametrize(
    ("name", "fetch"),
    [
        ("tomcat@10.1.59", lambda: inputs.hawtio("4.2.0")),
        only_whole("tomcat@9.0.98", lambda: inputs.hawtio("2.17.7")),
        ("felix", inputs.karaf),
        only_whole("equinox", inputs.karaf),
    ],
    ids=["hawtio-4", "hawtio-2", "karaf-felix", "karaf-equinox"],
)
def test_real_software(logging, witness, sample, name, fetch):
    engine, path = logging(name), fetch()
    deployment = deployments.from_files([path], engine.family)
    bundles = {each.id: str(deployment.files[each.path]) for each in bundles_of(deployment)}
    witness.attend(engine.installation, path.parent, bundles)
    with engine.deploy(deployment) as session:
        answers = {
            (class_file(name), outcome.source, outcome.sha256)
            for position in sample(range(len(session.units)), 12)
            for name, outcome in session.survey(position, 1).classes.items()
            if isinstance(outcome, Defined)
        }
        witness.catch_up()
        for entry, source, sha256 in sorted(answers):
            witness.check_hash(source, entry, sha256)
            witness.check_class(source, entry)
    assert fewest(witness) >= max(500, 0.7 * len(answers))


def test_the_witness_objects_to_a_wrong_hash_and_to_a_copy_that_lost(logging, witness, tmp_path):
    write(tmp_path, {"won.jar": Jar(classes=["p.X"]), "other.jar": Jar(classes=["p.X"])})
    same_class = zips.unpack(tmp_path / "won.jar") | {"readme": b""}
    (tmp_path / "twin.jar").write_bytes(zips.pack(same_class))
    engine = logging("jvm")
    witness.attend(engine.installation, tmp_path, {})
    jars = [tmp_path / f"{each}.jar" for each in ("won", "other", "twin")]
    with engine.deploy(deployments.from_files(jars, engine.family)) as session:
        [seen] = session.ask("p.X")
        witness.catch_up()
        witness.check_class(seen.source, witness.check_hash(seen.source, None, seen.sha256))
        others = digest(files_at(f"{tmp_path}/other.jar")["p/X.class"])
        with pytest.raises(AssertionError, match="another hash"):
            witness.check_hash(seen.source, "p/X.class", others)
        with pytest.raises(AssertionError, match="did not define"):
            witness.check_class("other.jar", "p/X.class")
        with pytest.raises(AssertionError, match=r"reported from twin\.jar, and logged from"):
            witness.check_class("twin.jar", "p/X.class")
