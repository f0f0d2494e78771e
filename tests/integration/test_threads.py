"""Dask, process pools and the progress bar all run threads beside PARI, whose stack is the main thread's."""

import subprocess
import sys

COLLECT_ON_ANOTHER_THREAD = """
import gc, threading
from pairsmith.sagemath import pari

class Cycle:
    def __init__(self):
        self.itself, self.number = self, pari(3) ** 100
    def __del__(self):
        print(threading.current_thread().name)

Cycle()
thread = threading.Thread(target=gc.collect)
thread.start()
thread.join()
gc.collect()
print(pari.ellinit([0, 3], 103).ellcard())
"""


def test_only_the_main_thread_frees_paris_objects():
    command = [sys.executable, "-W", "error", "-c", COLLECT_ON_ANOTHER_THREAD]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    points = 1 + sum((y * y - x**3 - 3) % 103 == 0 for x in range(103) for y in range(103))
    assert (done.returncode, done.stderr, done.stdout.split()) == (0, "", ["MainThread", str(points)])
