"""Runs sweeps."""

from __future__ import annotations

import concurrent.futures
import ctypes
import enum
import operator
import os
import threading
from contextlib import suppress
from ctypes import c_void_p
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from anax._errors import Error, InputError, Interrupted, warn
from anax._frames import frame_of, has_failed
from anax._library import (
    APPEND_NOTICE,
    MAX_THREADS,
    Backend,
    Message,
    Status,
    Variants,
    c,
    call,
    decode,
    encode,
    failure,
    made,
)
from anax._planning import PathLike, Points, Source, folder_name, planned, switch
from anax._progress import ProgressBar, tell

BackendName = Literal["auto", "cpu", "cuda"]
VariantsName = Literal["auto", "builtin", "compile"]

_SECONDS_BETWEEN_LOOKS = 0.2
_ADD_ROW = ctypes.cast(c.anax_table_add_row, c_void_p)

# The library runs in another thread, so that the caller's can hear Ctrl-C and draw the bar.
# OpenMP's threads then belong to that thread. A forked child has lost them, and so takes a new one.
_workers: concurrent.futures.ThreadPoolExecutor


def _renew_workers() -> None:
    global _workers
    _workers = concurrent.futures.ThreadPoolExecutor(MAX_THREADS, "anax")


_renew_workers()
os.register_at_fork(after_in_child=_renew_workers)


def _choice(option: str, name: str, choices: type[enum.IntEnum]) -> int:
    by_name = {choice.name.lower(): choice for choice in choices}
    if name not in by_name:
        raise InputError(f"{option} takes {', '.join(by_name)}, not {name!r}")
    return by_name[name]


def _unsigned(option: str, value: int) -> int:
    """Refuse what ctypes would silently wrap round."""
    if ctypes.c_uint(operator.index(value)).value != value:
        raise InputError(f"{option} cannot be {value}")
    return int(value)


@dataclass
class _Options:
    out: PathLike | None
    fresh: bool
    shard: tuple[int, int] | None
    backend: BackendName
    variants: VariantsName
    threads: int | None
    progress: bool | None

    def apply(self, runner: c_void_p) -> None:
        c.anax_runner_set_backend(runner, _choice("backend", self.backend, Backend))
        c.anax_runner_set_variants(runner, _choice("variants", self.variants, Variants))
        c.anax_runner_set_fresh(runner, switch("fresh", self.fresh))
        if c.anax_runner_set_threads(runner, _unsigned("threads", self.threads or 0)) != Status.OK:
            raise InputError(f"threads takes at most {MAX_THREADS}, not {self.threads}")
        if self.out is not None:
            call(c.anax_runner_set_output, runner, encode(folder_name(self.out)))
        if self.shard is not None:
            if isinstance(self.shard, str) or len(self.shard) != 2:
                raise InputError(f"shard takes a pair such as (0, 3), not {self.shard!r}")
            call(c.anax_runner_set_shard, runner, *(_unsigned("shard", n) for n in self.shard))


def _run_watched(runner: c_void_p, sweep: c_void_p, message: object, progress: bool | None) -> int:
    """Return anax_runner_run's status. Whatever is raised meanwhile first stops the run."""
    notices: list[bytes] = []
    c.anax_runner_on_notice(runner, APPEND_NOTICE, notices)
    bar = ProgressBar(progress)
    # The job's future exists before it is submitted, so that a Ctrl-C can never lose sight of it.
    job: concurrent.futures.Future[int] = concurrent.futures.Future()

    def work() -> None:
        if job.set_running_or_notify_cancel():
            job.set_result(c.anax_runner_run(runner, sweep, message))

    try:
        if threading.main_thread().is_alive():
            _workers.submit(work)
        else:  # Pools take no work once the script's last line has run, but its threads go on.
            work()
        while concurrent.futures.wait([job], _SECONDS_BETWEEN_LOOKS).not_done:
            if notices:
                bar.clear()
                tell(notices)
            bar.show(c.anax_runner_share_done(runner))
    finally:
        # The runner and the sweep must outlive the run, however often Ctrl-C is pressed.
        has_ended = False
        while not has_ended:
            with suppress(KeyboardInterrupt):
                if not job.cancel():
                    c.anax_runner_stop(runner)
                    job.result()
                has_ended = True
        bar.close()
    tell(notices)
    return job.result()


def _warn_of_details(results: pd.DataFrame) -> None:
    """Tell what the command prints about single points, and a wide frame hides."""
    if not len(results):
        return
    failed = has_failed(results)
    details = results["detail"].tolist() if "detail" in results else [pd.NA] * len(results)
    remarked = [at for at, detail in enumerate(details) if detail is not pd.NA and not failed[at]]
    if remarked:
        warn(
            f"{len(remarked)} of {len(results)} points have a remark in the column detail. "
            f"The first is at index {remarked[0]}: {details[remarked[0]]}"
        )
    if failed.any():
        first = results[failed].iloc[0]
        warn(
            f"{failed.sum()} of {len(results)} points failed. The first is at index {first.name}: "
            f"{first['status']}: {first.get('detail', '')}"
        )


def _run_sweep(sweep: c_void_p, options: _Options) -> pd.DataFrame:
    with (
        made(c.anax_table_create, free=c.anax_table_free) as table,
        made(c.anax_runner_create, free=c.anax_runner_free) as runner,
    ):
        options.apply(runner)
        c.anax_runner_on_row(runner, _ADD_ROW, table)
        message = Message()
        try:
            status = _run_watched(runner, sweep, message, options.progress)
        except KeyboardInterrupt:
            results = frame_of(table)
            kept = f", and are kept in {os.fspath(options.out)}" if options.out else ""
            interrupted = Interrupted(f"{len(results)} points had ended{kept}")
            interrupted.results = results
            raise interrupted from None
        if status == Status.STOPPED:  # Nothing but the table can have asked for that.
            raise MemoryError("out of memory for the results")
        results = frame_of(table)
        if status != Status.OK:
            error = failure(status, message.value)
            if isinstance(error, Error):
                error.results = results
            raise error
        if trouble := c.anax_runner_warning(runner):
            warn(f"a GPU failed, and its points ran again where they could: {decode(trouble)}")
    _warn_of_details(results)
    return results


def run(
    *sources: Source,
    points: Points | None = None,
    out: PathLike | None = None,
    fresh: bool = False,
    shard: tuple[int, int] | None = None,
    skip_invalid: bool = False,
    backend: BackendName = "auto",
    variants: VariantsName = "auto",
    threads: int | None = None,
    progress: bool | None = None,
    **keys: object,
) -> pd.DataFrame:
    """Simulate every combination of the keys' values, and return a row for each point.

    Args:
        *sources: An experiment file, and dicts of keys such as {"phase2.start": 1000}.
        points: A frame or a CSV file, with a column for each key and a row for each point.
        out: A folder that keeps the results. Only the points that it lacks are simulated.
        fresh: First discard what that folder holds.
        shard: (i, n) runs only part i of n, counting from 0.
        skip_invalid: Drop impossible points with a warning, instead of refusing the sweep.
        backend: Where the points run. "auto" takes whichever should be faster.
        variants: Whether to compile the model for these points.
        threads: CPU threads. The default is every core allowed.
        progress: Whether to draw a bar. The default is to do so in terminals and notebooks.
        **keys: A number, string, bool, path or NetworkX graph, or a list or array of them.
            A string is read as on the command line, and None leaves a key unset.

    Raises:
        InputError: The input is bad, and nothing has run.
        Interrupted: Ctrl-C was pressed. Its `results` are the points that had ended.
    """
    notices: list[bytes] = []
    with planned([*sources, keys], points, skip_invalid, notices) as sweep:
        tell(notices, are_warnings=True)
        return _run_sweep(sweep, _Options(out, fresh, shard, backend, variants, threads, progress))


def resume(
    folder: PathLike,
    *,
    shard: tuple[int, int] | None = None,
    backend: BackendName = "auto",
    variants: VariantsName = "auto",
    threads: int | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Run what is left of a folder's sweep, and return all its points.

    Unlike `load`, this runs any module or tuning package that the folder holds.
    """
    folder = folder_name(folder)
    with made(c.anax_store_read_sweep, encode(folder), free=c.anax_sweep_free) as sweep:
        options = _Options(folder, False, shard, backend, variants, threads, progress)
        return _run_sweep(sweep, options)


def plan(
    *sources: Source, points: Points | None = None, skip_invalid: bool = False, **keys: object
) -> pd.DataFrame:
    """Check the same settings as `run`, and return their points without simulating them."""
    notices: list[bytes] = []
    with (
        planned([*sources, keys], points, skip_invalid, notices) as sweep,
        made(c.anax_table_create, free=c.anax_table_free) as table,
    ):
        tell(notices, are_warnings=True)
        for index in range(c.anax_sweep_point_count(sweep)):
            with made(c.anax_sweep_point, sweep, index, free=c.anax_row_free) as row:
                if not c.anax_table_add_row(table, row):
                    raise MemoryError("out of memory for the points")
        return frame_of(table)
