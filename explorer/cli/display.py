"""Check what Qt needs before it starts. Left to itself it aborts, and blames the wrong thing."""

import ctypes
import os
import sys

from explorer.cli.system_libraries import missing_libraries
from explorer.models.errors import InputError

_WITHOUT_A_DISPLAY = (
    "Start it from a desktop, or with `ssh -X`. For a virtual display: "
    "`sudo apt-get install xvfb xauth`, then `xvfb-run pac-explorer`. "
    "The other commands, export included, need no display."
)


def require_qt_libraries(x11: bool = False) -> None:
    if missing := missing_libraries(x11):
        raise InputError(
            f"Qt needs system libraries that are missing: {', '.join(missing)}. "
            f"On Debian or Ubuntu: sudo apt-get install {' '.join(missing.values())}"
        )


def require_display() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    x11 = platform.split(":")[0] == "xcb"
    display = os.environ.get("DISPLAY")
    if x11 and not display:
        raise InputError(f"There is no display: DISPLAY is not set. {_WITHOUT_A_DISPLAY}")
    require_qt_libraries(x11)
    if x11 and not _x_server_answers():
        raise InputError(f"The display {display} does not answer. {_WITHOUT_A_DISPLAY}")


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # It stays open: an X server whose last client leaves resets, and Qt would meet it doing so.
    return not xcb.xcb_connection_has_error(connection)
