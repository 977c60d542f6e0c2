"""The speed benchmark's own workings, at tiny sizes. Nothing is timed here."""

import sys

import click
import pytest

from benchmarks import measuring, races, speed
from benchmarks.measuring import Measured


@pytest.mark.parametrize("name", races.RACES)
def test_wholoaded_gives_the_right_answers(name, tmp_path):
    assert races.RACES[name](tmp_path, 2).run_wholoaded().status == 0


def test_a_contestant_that_leaves_out_work_stops_the_benchmark(tmp_path):
    race = races.cases(tmp_path, 2)
    (tmp_path / "1.toml").unlink()
    with pytest.raises(click.ClickException, match=r"did not answer p\.X bundle:lib"):
        race.run_wholoaded()


def test_right_answers_do_not_excuse_a_failure(tmp_path):
    with pytest.raises(click.ClickException, match="exited with status 4"):
        races.which(tmp_path).run([sys.executable, "-c", "print('p.X bundle:lib'); exit(4)"])


def test_a_scan_must_ask_for_every_class(tmp_path):
    race = races.Race("scan", tmp_path, [], [], list, {}, classes=10)
    assert race.fault(["10 classes"]) is None
    assert race.fault(["9 classes"]) == "asked for 9 of 10 classes"


def test_the_peak_counts_a_childs_memory():
    child = "import time; held = b'x' * (100 << 20); time.sleep(1)"
    run = measuring.measure(["sh", "-c", '"$0" -c "$1"; true', sys.executable, child])
    assert run.peak > 100 << 20


def test_medians_are_compared(tmp_path):
    race = races.Race("", tmp_path, [], [], list, {})
    walls = {speed.OURS: [0.1, 2, 90], "Peer": [12], speed.FLOOR: [1]}
    runs = {name: [Measured(wall, 0, 0, 0, "") for wall in walls[name]] for name in walls}
    compared = [row[-1] for row in speed.rows(race, runs)]
    assert compared == ["", "6.00 times as fast", "2.00 times this"]
