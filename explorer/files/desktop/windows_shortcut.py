"""Write a .lnk file through the shell's own COM object. Script hosts are often switched off."""

import ctypes
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from uuid import UUID

assert sys.platform == "win32"

_SHELL_LINK, _I_SHELL_LINK, _I_PERSIST_FILE = (
    UUID(f"{start}-0000-0000-c000-000000000046").bytes_le
    for start in ("00021401", "000214f9", "0000010b")
)
_IN_THIS_PROCESS = 1
# The places of methods in the tables of IUnknown, IShellLinkW and IPersistFile.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_ARGUMENTS, _SET_ICON, _SET_PATH = 11, 17, 20
_SAVE = 6


def write_shortcut(path: Path, command: list[str], icon: Path) -> None:
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as ending:
        if ctypes.windll.ole32.CoInitialize(None) >= 0:  # Or else the thread has COM already.
            ending.callback(ctypes.windll.ole32.CoUninitialize)
        ctypes.oledll.ole32.CoCreateInstance(
            _SHELL_LINK, None, _IN_THIS_PROCESS, _I_SHELL_LINK, ctypes.byref(link)
        )
        ending.callback(_call, link, _RELEASE)
        _call(link, _SET_PATH, command[0])
        _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(command[1:]))
        _call(link, _SET_ICON, str(icon), 0)
        _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
        ending.callback(_call, file, _RELEASE)
        _call(file, _SAVE, str(path), 1)


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    """A failure raises OSError."""
    table = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    kinds = [ctypes.c_int if isinstance(each, int) else ctypes.c_void_p for each in arguments]
    ctypes.WINFUNCTYPE(ctypes.HRESULT, ctypes.c_void_p, *kinds)(table[place])(interface, *arguments)
