"""Where units run: in this process, on all cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from pairsmith.errors import PairsmithError
from pairsmith.search.model import Find, Job, Unit

_UNITS_PER_WORKER = 4
_CONNECT_SECONDS = 10

Pending = Callable[[], list[Find]]


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Job, Unit], Pending]  # calling the answer waits for the finds
    window: Callable[[], int]  # how many units to keep in flight


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    if count == 1:
        yield Workers(lambda job, unit: partial(job.run, unit), lambda: 1)
        return
    # A fork would copy Sage, its signal handlers and the progress display's thread.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), initializer=_serve_parent)
    try:
        yield Workers(lambda job, unit: pool.submit(job.run, unit).result, lambda: count * _UNITS_PER_WORKER)
    except BrokenProcessPool as error:
        raise PairsmithError("a worker process died", "", "With --checkpoint, run the command again.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it even when it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Dask reruns the units of a worker that is lost, and workers may join at any time."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise PairsmithError("--scheduler needs Dask", "", "Install it: pip install 'pairsmith[cluster]'") from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        way_out = "Give the address that `dask scheduler` prints."
        raise PairsmithError(f"no Dask scheduler answers at {address}", str(error), way_out) from error

    def submit(job: Job, unit: Unit) -> Pending:
        pending: Pending = client.submit(partial(job.run, unit), pure=False).result
        return pending

    lost = (OSError, distributed.KilledWorker, distributed.CancelledError)
    try:
        yield Workers(submit, lambda: max(1, sum(client.nthreads().values())) * _UNITS_PER_WORKER)
    except BrokenPipeError:
        raise  # the reader of the results has gone, not the cluster
    except (*lost, ImportError) as error:
        way_out = "Every worker needs this version of pairsmith. With --checkpoint, the same command resumes."
        raise PairsmithError(f"the Dask cluster at {address} failed", str(error), way_out) from error
    finally:
        client.close()
