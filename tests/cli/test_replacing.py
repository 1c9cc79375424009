"""A command replaces a file like those that it writes, and any other only if forced."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest

import explorer
from explorer.files.exports.request import FORMATS
from explorer.files.lectures import open_lecture
from explorer.files.sessions import open_session, save_session
from explorer.models.errors import InputError
from explorer.session.script import Script

SWEEP = "sweep le-cam -m 3 --out"
EXPORT = "export le-cam --size 960x540"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def is_spared(command, line, path):
    before = path.read_bytes()
    status, _, err = command(line)
    return status == 2 and path.name in err and "--force" in err and path.read_bytes() == before


@pytest.mark.parametrize("kind", FORMATS)
def test_an_export_replaces_only_an_export(command, kind):
    explorer.simulate("le-cam", trials=3, save="coin.json")
    path, line = Path(f"slides.{kind}"), f"export coin.json slides.{kind} --size 960x540"
    path.write_text("The lecturer's own, which mentions PAC Explorer.")
    assert is_spared(command, line, path)
    assert command(f"{line} --force")[0] == 0
    assert command(line)[0] == 0


def test_numbered_pictures_are_spared_too(command):
    (path := Path("week-2.png")).write_bytes(b"\x89PNG a photograph")
    assert is_spared(command, "export lower-bounds week.png", path)
    with pytest.raises(InputError, match="force=True"):
        explorer.export("lower-bounds", "week.png")


def test_a_sweep_replaces_only_a_sweep(command):
    (path := Path("a.csv")).touch()
    for _ in range(2):
        assert command(f"{SWEEP} a.csv")[0] == 0
    path.write_bytes(path.read_bytes().replace(b"\r\n", b",my remark\r\n"))
    assert is_spared(command, f"{SWEEP} a.csv", path)
    path.write_text("h,x1,x2\nh1,0,1\n")
    assert is_spared(command, f"{SWEEP} a.csv", path)
    assert command(f"{SWEEP} a.csv --force")[0] == 0
    path.write_text("Mine.")
    assert explorer.sweep("le-cam", m=3, out=path, force=True).file == path


@pytest.mark.parametrize(
    "line",
    [
        "simulate le-cam --save {}.json",
        f"{SWEEP} {{}}.csv",
        f"{EXPORT} {{}}.png",
        "export {}.json a.png",
        "check {}.json",
        "inspect {}.csv",
        "shatter discs {}.csv",
        "simulate le-cam --learner {}.py:f",
        "exact custom hypotheses={0}.csv distribution={0}.csv",
    ],
)
@pytest.mark.parametrize(
    ("name", "cause"), [("loop", "symbolic links"), ("in/a", "symbolic links"), ("n" * 300, "long")]
)
def test_a_path_that_leads_nowhere_is_refused_with_its_cause(command, line, name, cause):
    if "links" in cause:
        if sys.platform == "win32":
            pytest.skip("there an ordinary user cannot make links")
        for link in ("in", *(f"loop.{ending}" for ending in ("json", "csv", "png", "py"))):
            Path(link).symlink_to(link)
    status, out, err = command(line.format(name))
    assert status in (1, 2) and cause in out + err and "Traceback" not in err


def test_a_simulation_replaces_only_a_lone_simulation(command):
    line, path = "simulate le-cam --trials 5 --save work.json", Path("work.json")
    for _ in range(2):
        assert command(line)[0] == 0
    save_session(open_lecture("lower-bounds"), path)
    assert is_spared(command, line, path)
    assert command(f"{line} --force")[0] == 0
    alone = open_session(path)
    save_session(replace(alone, scripts=(Script(notes="For Monday."),)), path)
    assert is_spared(command, line, path)
