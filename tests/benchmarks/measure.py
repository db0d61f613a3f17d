"""Each measurement has a fresh process, so that none inherits another's heap or caches."""

import multiprocessing
import resource
import time
from typing import Any, NamedTuple


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    result: Any


def measure(function, *arguments, runs=3, limit=600):
    """The best time of some runs, and the rise in peak memory; None on a crash or a time-out."""

    def work():
        before, times = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, []
        for _ in range(runs):
            result, started = None, time.perf_counter()
            result = function(*arguments)
            times.append(time.perf_counter() - started)
            if len(times) == 1:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        theirs.send(Measured(min(times), (peak - before) / 1024, result))

    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    process = context.Process(target=work)
    process.start()
    theirs.close()
    try:
        return ours.recv() if ours.poll(limit) else None
    except EOFError:
        return None
    finally:
        process.kill()
        process.join()
