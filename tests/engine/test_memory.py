"""A long run gathers nothing. With --whole it has 2,000 cases."""

import contextlib
import sys

import psutil
import pytest

from support import only_whole
from watched import jvms_among
from wholoaded import Options
from wholoaded.conformance import cases, runner
from wholoaded.engine.engine import Engine
from wholoaded.engine.processes import Process

#: A JVM left to itself takes more memory in place of collecting. This one cannot, so what it
#: gathers either shows or ends it.
SMALL = ("-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch", "-XX:MaxMetaspaceSize=48m")
CASES = [
    ("felix", "osgi/import-hides-own-copy"),
    only_whole("equinox", "osgi/import-hides-own-copy"),
    ("tomcat", "tomcat/isolation/webapps-cannot-see-each-other"),
    only_whole("jvm", "jvm/jars/nested-jar-is-not-searched"),
]


def held(process):
    return process.memory_info().rss / 2**20, process.num_threads(), process.num_fds()


@pytest.mark.parametrize(("name", "case_id"), CASES)
def test_memory_threads_and_files_stay_flat(name, case_id, sample):
    case, half = cases.find(case_id), len(sample(range(2000), 200)) // 2
    harness = psutil.Process()
    others = set(harness.children())
    with Engine(name, Options(jvm_options=SMALL)) as engine:
        marks = []
        for _ in range(2):
            assert {runner.run(case, engine).outcome for _ in range(half)} == {"pass"}
            [jvm] = jvms_among(set(harness.children()) - others)
            marks.append((held(harness), held(jvm)))
    print(name, marks)
    for before, after in zip(*marks, strict=True):
        assert after == pytest.approx(before, abs=16), "megabytes, threads, files"


def test_only_the_start_and_the_end_of_much_output_are_held(tmp_path):
    script = "print('first', 'x' * 20_000_000, 'last')"
    with contextlib.closing(Process([sys.executable, "-c", script], tmp_path)) as process:
        process.wait()
    log = process.log()
    assert (log[:5], log[-5:], len(log) < 2_000_000) == ("first", "last\n", True)
