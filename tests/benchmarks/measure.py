"""Each measurement has its own process, so that none leaves its heap to the next."""

import multiprocessing
import re
import time
from pathlib import Path
from typing import Any, NamedTuple


class Measured(NamedTuple):
    seconds: float
    result: Any


def measure(function, *arguments, runs=3, limit=600):
    """The best time of some runs; None on a crash or a time-out."""

    def work():
        times = []
        for _ in range(runs):
            result, started = None, time.perf_counter()
            result = function(*arguments)
            times.append(time.perf_counter() - started)
        theirs.send(Measured(min(times), result))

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


def megabytes(function, *arguments):
    """The rise in peak resident memory, in a new interpreter that has no freed heap to reuse."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_rise, (function, *arguments))


def _rise(function, *arguments):
    def peak():
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024

    before = peak()
    function(*arguments)
    return peak() - before
