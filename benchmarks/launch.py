"""From starting Python until every panel of the opening lab has been painted with its picture."""

import os
import sys


def leave_when_painted(kind: type, count: int, has_picture) -> None:
    paint, painted = kind.paintEvent, set()

    def watched(widget, event) -> None:
        paint(widget, event)
        if has_picture(widget):
            painted.add(id(widget))
        if len(painted) == count:
            print("painted", flush=True)
            os._exit(0)

    kind.paintEvent = watched


def start_plain_plots() -> None:
    import pyqtgraph as pg
    import scipy.special  # noqa: F401
    from plain_plots import PlainPlots

    leave_when_painted(PlainPlots, 1, lambda widget: True)
    pg.mkQApp()
    window = PlainPlots((1600, 900))
    window.show()
    pg.exec()


def start_app() -> None:
    """The real command, watched from the moment that its loop starts."""
    import qasync

    from explorer.cli import main

    run = qasync.QEventLoop.run_forever

    def watched(loop) -> None:
        from explorer.views.canvas.card import Card

        leave_when_painted(Card, 4, lambda card: card.picture is not None)
        run(loop)

    qasync.QEventLoop.run_forever = watched
    main([])


def measure() -> None:
    import compileall
    import subprocess
    from functools import partial

    from timing import in_turns, report

    import explorer

    def launch(what: str) -> None:
        said = subprocess.check_output([sys.executable, __file__, what], text=True, timeout=60)
        assert said == "painted\n", said

    compileall.compile_dir(explorer.__path__[0], quiet=1)
    ours, plain = in_turns(partial(launch, "app"), partial(launch, "plain"), repeats=9)
    report("launch to the first drawn lab", ours, "plain plots", plain, at_most=1.3)


if __name__ == "__main__":
    {"": measure, "app": start_app, "plain": start_plain_plots}["".join(sys.argv[1:])]()
