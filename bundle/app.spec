# PyInstaller's recipe for the self-contained app. `python run.py build` follows it.

import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from explorer.views.startup.icon import icon_file

ROOT = Path(SPECPATH).parent
NAME = "PAC Explorer"
NO_USE = {"antigravity", "ensurepip", "idlelib", "lib2to3", "this", "tkinter", "turtle", "turtledemo", "venv"}

# The app loads much of itself late, and a user's learner may import any of these.
libraries = [
    *(
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for path in (ROOT / "explorer").rglob("*.py")
    ),
    *(name for name in sys.stdlib_module_names - NO_USE if not name.startswith("_") and find_spec(name)),
    *(
        name
        for package in ("scipy", "sklearn")
        for name in collect_submodules(package, lambda name: ".tests" not in name, "ignore")
    ),
]
carried = [
    (ROOT / "resources", "explorer/_resources"),
    (ROOT / "LICENSE", "explorer/_resources"),
    (ROOT / "docs" / "*.md", "explorer/_resources/docs"),
    (ROOT / "docs" / "images", "explorer/_resources/docs/images"),
    *(each for package in ("ziamath", "ziafont", "latex2mathml") for each in collect_data_files(package)),
]
found = Analysis(
    [str(ROOT / "bundle" / "start.py")],
    pathex=[str(ROOT)],
    hiddenimports=libraries,
    datas=[(str(source), target) for source, target in carried],
    excludes=[*NO_USE, "dask", "distributed", "hypothesis", "mypy", "pytest"],
)
modules, icon = PYZ(found.pure), Path(workpath) / ("icon.icns" if sys.platform == "darwin" else "icon.ico")
icon.write_bytes(icon_file(icon.suffix))
# A frozen Python ignores the environment's settings, which a learner's process relies on.
options = [(option, None, "OPTION") for option in ("u", "hash_seed=0", "X utf8")]
programs = [
    EXE(modules, found.scripts, options, exclude_binaries=True, name=name, console=console, icon=str(icon))
    for name, console in ((NAME, False), ("pac-explorer", True))
]
folder = COLLECT(*programs, found.binaries, found.datas, name=NAME)
if sys.platform == "darwin":
    from explorer.files.desktop.macos import PROPERTIES

    BUNDLE(folder, name=f"{NAME}.app", icon=str(icon), info_plist=PROPERTIES)
