"""Work on all of the machine's cores."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import Pool
from typing import Any

from threadpoolctl import threadpool_limits


def cores() -> int:
    """The number of cores that this process may use."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return count or 1


@contextmanager
def processes(count: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """Yields a `map` that runs in so many processes.

    The solves are too small to share: BLAS's threads would only fight over the cores.
    """
    with threadpool_limits(1):
        if count <= 1:
            yield map
        else:
            with Pool(count, _start_process) as pool:
                yield pool.imap


def _start_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    threadpool_limits(1)
