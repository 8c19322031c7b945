"""Measures what anax.run costs in a loop, beyond the simulation: time, and memory that stays.

Usage: python bench/python_calls.py [CALLS]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import networkx as nx

import anax

# One cycle on four nodes, so that all the time counts as the call's own.
EMPTY = {"warmup": 0, "cycles": 1}


def run_keys(number: int) -> None:
    """Run a point that names no file."""
    anax.run(EMPTY, h=1, seed=number)


def run_trace(number: int) -> None:
    """Run a trace that no other call has."""
    Path("flows.txt").unlink(missing_ok=True)
    Path("flows.txt").write_text(f"1\n0 1 3 100 64 0 # {number}\n")
    anax.run(h=1, traffic="trace", trace="flows.txt")


def run_graph(number: int) -> None:
    """Run a graph that no other call has."""
    anax.run(EMPTY, topology=nx.Graph([(0, 1), (1, 2), (2, 3)], name=f"line {number}"))


def run_module(number: int) -> None:
    """Run a routing of one's own, whose compiled code each call loads from the cache."""
    anax.run(EMPTY, h=1, routing="./mine.h", seed=number)


def resident_kib() -> int:
    """Return the memory that the process has in use."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") // 1024


def measure(call: Callable[[int], None], calls: int) -> None:
    """Print a row. As many calls as are measured go first, to fill Python's own caches."""
    seconds = [0.0] * calls
    for first in (0, calls):
        before, processor = resident_kib(), time.process_time()
        for number in range(calls):
            start = time.perf_counter()
            call(first + number)
            seconds[number] = time.perf_counter() - start
    processor_ms = 1000 * (time.process_time() - processor) / calls
    median_ms = 1000 * statistics.median(seconds)
    grown = resident_kib() - before
    print(f"{call.__name__},{calls},{median_ms:.2f},{processor_ms:.2f},{grown}")


if __name__ == "__main__":
    print("case,calls,median_ms,processor_ms,growth_kib")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run(["anax", "new", "routing", "mine"], check=True, capture_output=True)
        for case in (run_keys, run_trace, run_graph, run_module):
            measure(case, int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
