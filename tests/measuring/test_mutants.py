"""A seeded sample of the mutation benchmark, on each runtime."""

from random import Random

import pytest

from benchmarks.mutants import targets
from benchmarks.mutants.bench import Bench
from wholoaded.conformance import cases

#: By runtime: a case, and the method whose conditions it turns on.
SAMPLES = {
    "felix": ("osgi/import-hides-own-copy", "findClassOrResourceByDelegation"),
    "equinox": ("osgi/import-hides-own-copy", "findClass0"),
    "tomcat": ("tomcat/order/delegate-puts-the-parent-first", "loadClass"),
}


@pytest.mark.parametrize("runtime", SAMPLES)
def test_a_case_passes_with_every_mutant_off_and_notices_some_that_it_meets(runtime, monkeypatch):
    name, method = SAMPLES[runtime]
    target, case = targets.of(runtime), cases.find(name)
    monkeypatch.setenv("WHOLOADED_SWITCHBOARD", "")
    with Bench(target) as bench:
        run = bench.first_run(case)
        jumps = [
            x for x in target.mutants if (x.method, x.kind, x.is_aside) == (method, "jump", False)
        ]
        met = list(filter(run.meets, jumps))
        assert run.passes and 0 < len(met) < len(jumps)
        assert sum(bench.is_noticed(each, case) for each in Random(1).sample(met, 5)) > 0
        unmet = next(each for each in jumps if each not in met)
        assert not bench.is_noticed(unmet, case)
