"""What only Windows does to a command."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import explorer

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="these are Windows' ways")


def started(line):
    settings = {**os.environ, "PYTHONPATH": str(Path(explorer.__file__).parents[1])}
    return subprocess.Popen(
        [sys.executable, "-m", "explorer", *line.split()],
        env=settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def test_redirected_output_is_utf_8():
    assert "ε" in started("exact le-cam").communicate()[0].decode()


def test_a_reader_that_has_had_enough_is_no_fault():
    with started("list") as running:
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 0)


def test_a_star_stands_for_files(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a[1].json", "b.json"):
        command(f"simulate le-cam --trials 5 --save {name}")
    status, out, _ = command("check *.json")
    assert status == 0 and "a[1].json" in out and "b.json" in out


def test_a_file_that_is_open_elsewhere_stays_whole(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line, path = "simulate le-cam --save a.json --trials", Path("a.json")
    command(f"{line} 5")
    with path.open("rb") as held:
        status, _, err = command(f"{line} 6")
        assert status == 2 and "another program has it open" in err
        assert held.read() == path.read_bytes() and not list(Path().glob("*.part"))


def test_a_shortcut_names_its_program_its_arguments_and_its_icon(tmp_path):
    from PySide6.QtCore import QFileInfo

    from explorer.files.desktop.windows_shortcut import write_shortcut

    link, icon, command = tmp_path / "ε b.lnk", tmp_path / "ε.ico", [sys.executable, "-m", "a b"]
    write_shortcut(link, command, icon)
    assert Path(QFileInfo(str(link)).symLinkTarget()).samefile(sys.executable)
    assert all(each.encode("utf-16-le") in link.read_bytes() for each in ('-m "a b"', icon.name))
    with pytest.raises(OSError):
        write_shortcut(tmp_path / "no" / "folder.lnk", command, icon)
