"""The C API, as include/anax/*.h declares it. ctypes releases the GIL for every call."""

from __future__ import annotations

import ctypes
import enum
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ctypes import c_bool, c_char_p, c_double, c_int, c_size_t, c_uint, c_void_p, py_object
from pathlib import Path
from typing import Any

from anax._errors import DeviceError, Error, InputError, OutputError

Status = enum.IntEnum(
    "Status", "OK BAD_INPUT NO_MEMORY NO_DEVICE DEVICE_FAILED IO_FAILED STOPPED", start=0
)
Backend = enum.IntEnum("Backend", "AUTO CPU CUDA", start=0)
Variants = enum.IntEnum("Variants", "AUTO BUILTIN COMPILE", start=0)
Fact = enum.IntEnum("Fact", "NAME TYPE UNIT DEFAULT ALLOWED APPLIES HELP", start=0)
Count = enum.IntEnum(
    "Count", "POINTS FINISHED SATURATED STUCK UNSTEADY ERRORS MISSING RUNNING", start=0
)
ColumnType = enum.IntEnum("ColumnType", "DECIMAL INTEGER SWITCH TEXT", start=0)
Role = enum.IntEnum("Role", "UNKNOWN KEY SEED RESULT", start=0)

EMPTY_CELL = -(2**63)
MAX_THREADS = 1024

# AnaxError and AnaxDescription.
Message = ctypes.c_char * 1024


class Column(ctypes.Structure):
    """AnaxColumn."""

    _fields_ = (
        ("name", c_char_p),
        ("unit", c_char_p),
        ("type", c_int),
        ("role", c_int),
        ("text_count", c_size_t),
    )


_NoticeCallback = ctypes.CFUNCTYPE(None, py_object, c_char_p)

# Its context is a list. It runs no Python code, in which a Ctrl-C would be raised and then lost.
APPEND_NOTICE = _NoticeCallback(list.append)

_P = c_void_p
# The result's type, and then the parameters'.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "anax_version": (c_char_p,),
    "anax_experiment_create": (c_int, _P, _P),
    "anax_experiment_free": (None, _P),
    "anax_experiment_read_file": (c_int, _P, c_char_p, _P),
    "anax_experiment_read_points": (c_int, _P, c_char_p, _P),
    "anax_experiment_add_points": (c_int, _P, c_char_p, _P, c_size_t, c_size_t, _P),
    "anax_experiment_add": (c_int, _P, c_char_p, c_char_p, c_char_p, _P),
    "anax_experiment_name_file": (c_int, _P, c_char_p, c_char_p, _P),
    "anax_experiment_skip_invalid": (c_int, _P, c_bool),
    "anax_experiment_on_notice": (c_int, _P, _NoticeCallback, py_object),
    "anax_sweep_plan": (c_int, _P, _P, _P),
    "anax_sweep_free": (None, _P),
    "anax_sweep_point_count": (c_size_t, _P),
    "anax_sweep_point": (c_int, _P, c_size_t, _P, _P),
    "anax_row_free": (None, _P),
    "anax_runner_create": (c_int, _P, _P),
    "anax_runner_free": (None, _P),
    "anax_runner_set_backend": (c_int, _P, c_int),
    "anax_runner_set_variants": (c_int, _P, c_int),
    "anax_runner_set_threads": (c_int, _P, c_uint),
    "anax_runner_set_output": (c_int, _P, c_char_p, _P),
    "anax_runner_set_fresh": (c_int, _P, c_bool),
    "anax_runner_set_shard": (c_int, _P, c_uint, c_uint, _P),
    "anax_runner_on_notice": (c_int, _P, _NoticeCallback, py_object),
    "anax_runner_on_row": (c_int, _P, _P, _P),
    "anax_runner_run": (c_int, _P, _P, _P),
    "anax_runner_stop": (c_int, _P),
    "anax_runner_share_done": (c_double, _P),
    "anax_runner_warning": (c_char_p, _P),
    "anax_store_open": (c_int, c_char_p, _NoticeCallback, py_object, _P, _P),
    "anax_store_free": (None, _P),
    "anax_store_count": (c_size_t, _P, c_int),
    "anax_store_read_sweep": (c_int, c_char_p, _P, _P),
    "anax_describe_table": (c_char_p, c_size_t, c_int, _P),
    "anax_table_create": (c_int, _P, _P),
    "anax_table_add_row": (c_bool, _P, _P),
    "anax_table_read": (c_int, c_char_p, c_char_p, _P, _P),
    "anax_table_free": (None, _P),
    "anax_table_row_count": (c_size_t, _P),
    "anax_table_column_count": (c_size_t, _P),
    "anax_table_column": (c_int, _P, c_size_t, _P),
    "anax_table_decimals": (c_int, _P, c_size_t, _P),
    "anax_table_integers": (c_int, _P, c_size_t, _P),
    "anax_table_text": (c_char_p, _P, c_size_t, c_size_t),
    "anax_table_whole_steps": (c_int, _P, _P, c_char_p, _P, _P),
    "anax_column_role": (c_int, c_char_p),
    "anax_column_unit": (c_char_p, c_char_p),
    "anax_student_t95": (c_double, c_size_t),
}

_EXCEPTIONS: dict[int, type[Exception]] = {
    Status.BAD_INPUT: InputError,
    Status.NO_MEMORY: MemoryError,
    Status.NO_DEVICE: DeviceError,
    Status.DEVICE_FAILED: DeviceError,
    Status.IO_FAILED: OutputError,
}


def _open() -> ctypes.CDLL:
    path = os.environ.get("ANAX_LIBRARY") or str(Path(__file__).with_name("libanax.so"))
    # Other packages will share whichever OpenMP is loaded first, so prefer the machine's own.
    with suppress(OSError):
        ctypes.CDLL("libgomp.so.1")
    try:
        library = ctypes.CDLL(path)
        for name, (result, *parameters) in _SIGNATURES.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, parameters
    except (OSError, AttributeError) as error:
        raise ImportError(
            f"cannot use Anax's library: {error}. Install the package with pip, "
            "or set ANAX_LIBRARY to the libanax.so of the same version"
        ) from error
    return library


c = _open()


def encode(text: str | os.PathLike[str]) -> bytes:
    """Return the text for C, which would silently cut it at a zero."""
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InputError(f"{os.fspath(text)!r} holds a zero character")
    return encoded


def decode(text: bytes) -> str:
    """Return a text from C, which may have cut a long message within a character."""
    return text.decode(errors="replace")


def call(function: Callable[..., int], *arguments: object) -> None:
    """Call a function whose last parameter is an AnaxError, and raise its failure."""
    message = Message()
    status = function(*arguments, message)
    if status != Status.OK:
        raise failure(status, message.value)


def failure(status: int, message: bytes) -> Exception:
    """Return the exception for a status other than ANAX_OK."""
    return _EXCEPTIONS.get(status, Error)(decode(message))


@contextmanager
def made(
    make: Callable[..., int], *arguments: object, free: Callable[[c_void_p], None]
) -> Iterator[c_void_p]:
    """Hold the object that make(*arguments, &object, error) gives, and then free it."""
    handle = c_void_p()
    try:
        call(make, *arguments, ctypes.byref(handle))
        yield handle
    finally:
        free(handle)
