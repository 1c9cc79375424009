"""Press Ctrl+C for a process that was started with `INTERRUPTIBLE`."""

import signal
import subprocess
import sys

_IN_ITS_CONSOLE = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""

if sys.platform == "win32":
    # Ctrl+C reaches everything in a console, so the process gets a hidden one of its own.
    INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW}

    def press_ctrl_c(process):
        subprocess.run([sys.executable, "-c", _IN_ITS_CONSOLE, str(process.pid)], check=True)

else:
    # A shell's background job would pass on its deafness to Ctrl+C.
    INTERRUPTIBLE = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}

    def press_ctrl_c(process):
        process.send_signal(signal.SIGINT)
