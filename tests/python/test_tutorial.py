"""Follows docs/tutorial.md. Its fenced blocks are commands, edits, a script and their output."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import anax

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def output_of(command: list[str], folder: Path) -> str:
    environment = os.environ | {
        "ANAX_VARIANTS": "auto",
        "ANAX_CACHE_DIR": str(folder / "cache"),
        "MPLBACKEND": "Agg",
    }
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, f"{command}: {done.stderr}"
    return done.stdout


def replace_definition(file: Path, new: str) -> None:
    """Replaces the declaration or the function that starts as the new one does."""
    start = re.escape(new[: new.index(",")])
    pattern = rf"^{start}.*?^}}\n" if new.startswith("ANAX_FN") else rf"^{start}[^\n]*\n"
    text, count = re.subn(pattern, lambda _: new, file.read_text(), flags=re.MULTILINE | re.DOTALL)
    assert count == 1
    file.write_text(text)


def test_the_tutorial_works_and_shows_what_it_prints(tmp_path: Path) -> None:
    printed = ""
    blocks = BLOCK.findall(TUTORIAL.read_text())
    assert {language for language, _ in blocks} == {"sh", "c", "python", "text"}
    for language, text in blocks:
        if language == "sh":
            printed = output_of(["bash", "-ec", text], tmp_path)
        elif language == "python":
            printed = output_of([sys.executable, "-W", "error", "-c", text], tmp_path)
        elif language == "c":
            replace_definition(tmp_path / "mine.h", text)
        else:
            assert " ".join(text.split()) in " ".join(printed.split())
    assert (tmp_path / "study" / "report.html").exists()
    assert (tmp_path / "throughput.pdf").read_bytes().startswith(b"%PDF")


def test_a_modules_keys_and_columns_have_types(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:

    monkeypatch.chdir(tmp_path)
    subprocess.run(["anax", "new", "pattern", "near"], check=True, capture_output=True)
    points = anax.plan(traffic=["uniform", Path("near.h")], near={"near_share": [0.25, 0.5]})
    assert points["traffic"].tolist() == ["uniform", "near.h", "near.h"]
    assert points["near.near_share"].tolist()[1:] == [0.25, 0.5]
    assert points["near.reach"].dtype == "Int64"
    Path("near.h").write_text(Path("near.h").read_text().replace("turn;", "trun;", 1))
    with pytest.raises(anax.InputError, match=r"near\.h:\d+:\d+: error"):
        anax.run(traffic="near.h", variants="compile")
