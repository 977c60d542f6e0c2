import os
import random
import signal
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, Phase, settings

from watched import Watched
from wholoaded.api import Runtime
from wholoaded.engine.engine import Engine
from wholoaded.model import secrets

pytest_plugins = ["pytester"]
collect_ignore = ["released"]
#: The files whose tests start many JVMs, download much or build something.
SLOW = {
    "test_attach",
    "test_baselines",
    "test_bisect",
    "test_boot",
    "test_bundle_checks",
    "test_bundle_order",
    "test_carried_libraries",
    "test_catalogue",
    "test_company_networks",
    "test_containers",
    "test_context_loader",
    "test_contract",
    "test_default_runtime",
    "test_diff",
    "test_ties",
    "test_examples",
    "test_exclusive_jars",
    "test_explain",
    "test_explore",
    "test_export",
    "test_faults",
    "test_fix",
    "test_foreseen_errors",
    "test_fuzzed_layouts",
    "test_growth",
    "test_html",
    "test_install",
    "test_java_options",
    "test_karaf",
    "test_karaf_versions",
    "test_large_units",
    "test_launching",
    "test_members",
    "test_memory",
    "test_mutants",
    "test_nothing_runs",
    "test_odd_inputs",
    "test_old_bytecode_reader",
    "test_patches",
    "test_pf4j_example",
    "test_problems",
    "test_providers_stay_idle",
    "test_provision",
    "test_published_poms",
    "test_pytest_plugin",
    "test_real_jars",
    "test_real_software",
    "test_recipes",
    "test_recorded_errors",
    "test_recorder",
    "test_resolving",
    "test_secrets",
    "test_services",
    "test_speed_benchmark",
    "test_start",
    "test_stored_surveys",
    "test_tomcat_bases",
    "test_watch",
    "test_watched_hosts",
    "test_webapp_checks",
    "test_which",
    "test_witness",
}


def pytest_addoption(parser):
    parser.addoption("--whole", action="store_true", help="Run the long checks whole, not samples.")
    parser.addoption("--quick", action="store_true", help="Leave out the slow files of tests.")
    parser.addoption("--store-surveys", action="store_true", help="Write tests/gate/surveys anew.")


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("--quick") and collection_path.stem in SLOW else None


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--whole"):
        config.hook.pytest_deselected(items=[each for each in items if _needs_whole(each)])
        items[:] = [each for each in items if not _needs_whole(each)]


def _needs_whole(item):
    return item.get_closest_marker("whole") is not None


def pytest_configure(config):
    # A shell's background job ignores Ctrl-C, and so would every process that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Most jars here are made up, and no real repository is to be asked about them.
    os.environ["WHOLOADED_FETCH_POMS"] = "0"
    for name, quick, whole in (("parser", 100, 1500), ("layout", 40, 500), ("runtime", 6, 100)):
        settings.register_profile(
            name,
            max_examples=whole if config.getoption("--whole") else quick,
            derandomize=True,
            deadline=None,
            # Shrinking an example that needs a JVM would take minutes.
            phases=set(Phase) - ({Phase.shrink, Phase.explain} if name == "runtime" else set()),
            suppress_health_check=list(HealthCheck),
        )


@pytest.fixture
def sample(request):
    """Gives a seeded sample of a long check's work, or with --whole all of it."""
    whole = request.config.getoption("--whole")
    return lambda items, size: random.Random(1).sample(
        items, len(items) if whole else min(size, len(items))
    )


@pytest.fixture(scope="session")
def running():
    """Gives a Runtime by name, started once for the whole run."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(Runtime(name)))


@pytest.fixture(scope="session")
def engines():
    """The same for an Engine, which is what the runner and the analyses take."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(Engine(name)))


@pytest.fixture
def watch(tmp_path_factory):
    """Starts a Watched run, with a new temporary folder unless given `temp`."""
    runs = []

    def start(*arguments, temp=None, **how):
        runs.append(Watched(temp or tmp_path_factory.mktemp("temp"), *arguments, **how))
        return runs[-1]

    yield start
    for run in runs:
        run.close()


@pytest.fixture(autouse=True)
def no_secrets_of_other_tests(monkeypatch):
    """A process remembers what it was given, and would hide those words in later messages."""
    monkeypatch.setattr(secrets, "_settings", {})
    monkeypatch.setattr(secrets, "_values", set())
    secrets._add_environment.cache_clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A laptop may lack Docker or a browser. CI may not."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr[2]}"
    return report
