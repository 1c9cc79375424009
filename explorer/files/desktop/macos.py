"""A small application in the user's Applications folder, which starts this copy."""

import platform
import plistlib
import shlex
import shutil
from pathlib import Path

from explorer.files.desktop import NAME, Icon

PROPERTIES = {
    "CFBundleName": NAME,
    "CFBundleIdentifier": "pac-explorer",
    "CFBundleExecutable": NAME,
    "CFBundlePackageType": "APPL",
    # Or else macOS runs a script as Intel code, which cannot load NumPy for Apple's chips.
    "LSArchitecturePriority": [platform.machine()],
    "NSHighResolutionCapable": True,
    "LSBackgroundOnly": False,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "PAC Explorer session",
            "CFBundleTypeExtensions": ["json", "toml"],
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Alternate",
        }
    ],
}
_MARK = "Contents/Resources/launcher.icns"


def add(command: list[str], icon: Icon) -> Path:
    application = _own_application()
    program = application / "Contents" / "MacOS" / NAME
    for path in (program, application / _MARK):
        path.parent.mkdir(parents=True, exist_ok=True)
    (application / _MARK).write_bytes(icon(".icns"))
    program.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n', "utf-8")
    program.chmod(0o755)
    properties = {**PROPERTIES, "CFBundleIconFile": Path(_MARK).name}
    (application / "Contents" / "Info.plist").write_bytes(plistlib.dumps(properties))
    return application


def remove() -> Path:
    if (application := _own_application()).exists():
        shutil.rmtree(application)
    return application


def _own_application() -> Path:
    application = Path.home() / "Applications" / f"{NAME}.app"
    if application.exists() and not (application / _MARK).exists():
        raise FileExistsError(f"{application} is a whole copy of the app, and was left alone.")
    return application
