"""The stalls of window.py, on the full-screen stage."""

from functools import partial

from driving import run
from window import main

if __name__ == "__main__":
    run(partial(main, presenting=True))
