from queue import Queue

from federation.background import Repeater
from tests.processes.servers import PATIENCE


def test_work_is_woken_before_its_time_and_outlives_a_fault():
    runs = Queue()

    def work():
        runs.put("ran")
        raise KeyError

    repeater = Repeater(work, seconds=24 * 3600)
    repeater.start()
    assert runs.get(timeout=PATIENCE) == "ran"
    repeater.wake()
    assert runs.get(timeout=PATIENCE) == "ran"


def test_a_burst_of_calls_is_worked_on_once(monkeypatch):
    runs, calls = Queue(), iter(range(3))

    def pause(seconds):
        runs.put("paused")
        if next(calls, None) is not None:
            repeater.wake()

    def work():
        runs.put("ran")

    monkeypatch.setattr("federation.background.time.sleep", pause)
    repeater = Repeater(work, seconds=24 * 3600, quiet=1)
    repeater.start()
    assert runs.get(timeout=PATIENCE) == "ran"
    repeater.wake()
    assert [runs.get(timeout=PATIENCE) for _ in range(5)] == ["paused"] * 4 + ["ran"]
