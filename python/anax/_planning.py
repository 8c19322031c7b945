"""From a call's arguments to a checked sweep."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from ctypes import c_char_p, c_void_p
from typing import Any

import pandas as pd

from anax import _graphs
from anax._errors import InputError
from anax._library import APPEND_NOTICE, c, call, encode, made
from anax._values import as_list, is_graph, spell_cell, spell_values

PathLike = str | os.PathLike[str]
Source = PathLike | Mapping[str, object]
Points = pd.DataFrame | PathLike

_ORIGIN = b"argument"


def folder_name(folder: PathLike) -> str:
    """Expand a leading ~, as a shell would, so that no folder of that name is made."""
    return os.path.expanduser(folder)


def switch(option: str, value: object) -> bool:
    """Refuse a word such as "no", which Python would take for true."""
    if value not in (False, True):
        raise InputError(f"{option} takes True or False, not {value!r}")
    return bool(value)


def with_index_as_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """Turn the named levels of the index into columns, unless they are columns too."""
    levels = [name for name in frame.index.names if name is not None and name not in frame]
    return frame.copy().reset_index(levels) if levels else frame


def _dotted(keys: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in keys.items():
        if isinstance(value, Mapping):
            yield from _dotted(value, f"{prefix}{key}.")
        elif value is not None:
            yield f"{prefix}{key}", value


def _with_graph_key(key: str, value: object) -> list[tuple[str, object]]:
    """Turn topology=G into topology=file graph=G."""
    values = as_list(value)
    graphs = [each for each in values if is_graph(each)]
    if key != "topology" or not graphs:
        return [(key, values)]
    others = [each for each in values if not is_graph(each)]
    return [(key, [*others, "file"]), ("graph", graphs)]


def _with_graph_column(points: pd.DataFrame) -> list[tuple[str, list[object]]]:
    columns = [(str(name), as_list(cells)) for name, cells in points.items()]
    for name, cells in list(columns):
        if name == "topology" and any(map(is_graph, cells)):
            columns.append(("graph", [each if is_graph(each) else None for each in cells]))
            cells[:] = ["file" if is_graph(each) else each for each in cells]
    return columns


class _Experiment:
    """An AnaxExperiment, with the temporary files that hold its graphs."""

    def __init__(self, handle: c_void_p, cleanup: ExitStack) -> None:
        self._handle = handle
        self._cleanup = cleanup
        self.graph_paths: dict[str, str] = {}

    def _name_graph(self, graph: Any) -> str:
        text = _graphs.edge_list(graph)
        name = _graphs.name_for(graph, text)
        if name not in self.graph_paths:
            descriptor, path = tempfile.mkstemp(prefix="anax-")
            self._cleanup.callback(os.unlink, path)
            self.graph_paths[name] = path
            with open(descriptor, "wb") as file:
                file.write(text.encode())
            call(c.anax_experiment_name_file, self._handle, encode(name), encode(path))
        return name

    def add_keys(self, keys: Mapping[str, object]) -> None:
        for given in _dotted(keys):
            for key, values in _with_graph_key(*given):
                text = spell_values(key, values, self._name_graph)
                call(c.anax_experiment_add, self._handle, _ORIGIN, encode(key), encode(text))

    def add_points(self, points: Points) -> None:
        if isinstance(points, (str, os.PathLike)):
            call(c.anax_experiment_read_points, self._handle, encode(points))
            return
        if not isinstance(points, pd.DataFrame):
            raise TypeError(f"points takes a DataFrame or a CSV file, not {type(points).__name__}")
        columns = _with_graph_column(with_index_as_columns(points))
        texts = [name for name, _ in columns]
        for row in range(len(points)):
            texts += [spell_cell(name, cells[row], self._name_graph) for name, cells in columns]
        array = (c_char_p * len(texts))(*map(encode, texts))
        call(
            c.anax_experiment_add_points, self._handle, b"points", array, len(columns), len(points)
        )


@contextmanager
def planned(
    sources: Sequence[Source], points: Points | None, skip_invalid: bool, notices: list[bytes]
) -> Iterator[c_void_p]:
    """Hold the AnaxSweep of these settings. Planning's notices are appended to the list."""
    with ExitStack() as cleanup:
        handle = cleanup.enter_context(made(c.anax_experiment_create, free=c.anax_experiment_free))
        c.anax_experiment_skip_invalid(handle, switch("skip_invalid", skip_invalid))
        c.anax_experiment_on_notice(handle, APPEND_NOTICE, notices)
        experiment = _Experiment(handle, cleanup)
        try:
            for source in sources:
                if isinstance(source, Mapping):
                    experiment.add_keys(source)
                elif isinstance(source, (str, os.PathLike)):
                    call(c.anax_experiment_read_file, handle, encode(source))
                else:
                    raise TypeError(
                        "an argument without a name must be a file or a dict of keys, "
                        f"not {type(source).__name__}; a frame goes in points="
                    )
            if points is not None:
                experiment.add_points(points)
        except InputError as error:
            for name, path in experiment.graph_paths.items():
                error.args = (str(error).replace(path, name),)
            raise
        yield cleanup.enter_context(made(c.anax_sweep_plan, handle, free=c.anax_sweep_free))
