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
