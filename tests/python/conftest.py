"""Every test runs in an empty folder, on the CPU, and draws without a screen."""

import io
import subprocess
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import pytest

Program = Callable[..., pd.DataFrame]


def pytest_configure(config: pytest.Config) -> None:
    # Most runs here are too short to tell whether they are saturated, and say so.
    config.addinivalue_line("filterwarnings", "ignore:.* have a remark in the column detail")


@pytest.fixture(autouse=True)
def _scratch(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ANAX_VARIANTS", "builtin")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("MPLBACKEND", "agg")


@pytest.fixture
def program() -> Program:
    """Run the command `anax`, and return its CSV as text."""

    def run(*words: str) -> pd.DataFrame:
        done = subprocess.run(["anax", *words], capture_output=True, text=True, check=True)
        return pd.read_csv(io.StringIO(done.stdout), dtype=str, keep_default_na=False)

    return run
