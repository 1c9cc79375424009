import os
import socket
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

import psutil
import pytest

import explorer
from explorer.api.sweep import cluster
from tests.interrupting import INTERRUPTIBLE, press_ctrl_c

ROOT = str(Path(__file__).parents[2])
ENVIRONMENT = {**os.environ, "PYTHONPATH": ROOT}
LINE = "assouad d=2,40 -m 2,30 --learner erm,mine.py:majority,mine.py:fragile --trials 700"
SETTINGS = {
    "d": [2, 40],
    "m": [2, 30],
    "learner": ["erm", "mine.py:majority", "mine.py:fragile"],
    "trials": 700,
}
ON_LOOPBACK = {
    "host": "127.0.0.1",
    "scheduler_port": 0,
    "threads_per_worker": 1,
    "dashboard_address": None,
    # Even with no dashboard, the scheduler serves its health, by default on every interface.
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
}

pytestmark = pytest.mark.filterwarnings("ignore:.*The sweep goes on")


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """Its workers start in a folder without the learner's file."""
    distributed = pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("cluster")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("PYTHONPATH", ROOT)
        local = distributed.LocalCluster(n_workers=2, local_directory=str(folder), **ON_LOOPBACK)
    with local:
        yield local.scheduler_address


def file_from(**where):
    explorer.sweep("assouad", **SETTINGS, method="simulated", out="out.csv", **where)
    return Path("out.csv").read_bytes()


def test_the_file_does_not_depend_on_the_workers(command, scheduler):
    alone = file_from(workers=1)
    assert (alone.count(b"\n"), alone.count(b",fault,")) == (13, 1)
    assert file_from(workers=2) == alone
    with ProcessPoolExecutor(2, mp_context=get_context("spawn")) as pool:
        assert file_from(executor=pool, workers=2) == alone
        assert explorer.sweep("blocks", m="0..3", executor=pool) == explorer.sweep(
            "blocks", m="0..3"
        )
    status, _, _ = command(
        f"sweep {LINE} --method simulated --scheduler {scheduler} --out dask.csv"
    )
    assert (status, Path("dask.csv").read_bytes()) == (2, alone)


def test_functions_and_tables_travel_to_a_cluster(scheduler):
    settings = {"m": [3, 9], "learner": ["erm", lambda s, t, r: s.positives > 0], "trials": 40}
    with pytest.importorskip("distributed").Client(scheduler, set_as_default=False) as client:
        rows = explorer.sweep("custom", **settings, executor=client.get_executor(pure=False)).rows
    assert rows == explorer.sweep("custom", **settings).rows
    assert [row["method"] for row in rows] == ["exact", "simulated"] * 2


def test_a_worker_with_another_version_is_refused(scheduler, monkeypatch):
    monkeypatch.setattr(explorer, "__version__", "99")
    with pytest.raises(explorer.InputError, match="Install pac-explorer 99 on every worker"):
        explorer.sweep("le-cam", scheduler=scheduler)


def test_a_cluster_without_workers_and_one_that_goes(folder, monkeypatch):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=0, processes=False, protocol="tcp", local_directory=str(folder), **ON_LOOPBACK
    ) as local:
        address = local.scheduler_address
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "CONNECT_SECONDS", 1.5)
            with pytest.raises(explorer.InputError, match="has no workers"):
                explorer.sweep("le-cam", scheduler=address)
        local.scale(1)

        def close(share):
            if share:
                local.close()

        with pytest.raises(explorer.InputError, match="stopped working"):
            explorer.sweep(
                "le-cam", m="1..99", scheduler=address, workers=1, out="out.csv", progress=close
            )
    assert 1 < Path("out.csv").read_bytes().count(b"\n") < 100


def test_a_cluster_whose_workers_all_go(folder, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0.5)
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", local_directory=str(folder), **ON_LOOPBACK
    ) as local:

        def dismiss(share):
            if share:
                local.scale(0)

        with pytest.raises(explorer.InputError, match="has had no workers"):
            explorer.sweep(
                "le-cam",
                m="1..9999",
                scheduler=local.scheduler_address,
                workers=1,
                progress=dismiss,
            )


def test_a_worker_with_another_numpy_is_refused(scheduler, monkeypatch):
    monkeypatch.setattr("numpy.__version__", "2.99")
    with pytest.raises(explorer.InputError, match=r"has numpy .* Install numpy 2\.99"):
        explorer.sweep("le-cam", scheduler=scheduler)


def test_a_scheduler_that_does_not_answer(command, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        status, _, err = command(f"sweep le-cam --scheduler {address} --out out.csv")
    assert (status, err.count("\n")) == (2, 1)
    assert f"Cannot reach '{address}'" in err
    assert not Path("out.csv").exists()


def test_without_dask(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = command("sweep le-cam --scheduler unused --out out.csv")
    assert status == 2
    assert "pac-explorer[dask]" in err


class Backwards(Executor):
    """Runs the newest task whenever it is told to."""

    def __init__(self):
        self.waiting, self.most = [], 0

    def submit(self, task):
        self.waiting.append((task, Future()))
        self.most = max(self.most, len(self.waiting))
        return self.waiting[-1][1]

    def run_one(self, share=None):
        if self.waiting:
            task, future = self.waiting.pop()
            if future.set_running_or_notify_cancel():
                future.set_result(task())


def test_tasks_are_bounded_and_may_end_in_any_order():
    pool = Backwards()
    settings = {"d": [2, 300], "m": [2, 30], "method": "simulated", "trials": 2000}
    backwards = explorer.sweep(
        "assouad", **settings, executor=pool, workers=3, progress=pool.run_one
    )
    assert backwards == explorer.sweep("assouad", **settings, workers=1)
    assert pool.most == 6


def test_an_interruption_withdraws_the_tasks_that_wait():
    pool = Backwards()

    def interrupt(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        explorer.sweep(
            "le-cam", method="simulated", trials=10**9, executor=pool, progress=interrupt
        )
    assert len(pool.waiting) == 512
    assert all(future.cancelled() for _, future in pool.waiting)


def test_progress_rises_to_the_end():
    shares = []
    explorer.sweep("assouad", d=200, method="simulated", trials=4000, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 3


def test_a_script_needs_no_guard():
    Path("script.py").write_text(
        "import explorer\n"
        "def vote(sample, setting, rng): return sample.positives > sample.negatives\n"
        "print(explorer.sweep('le-cam', m=[1, 3], learner=vote, trials=20).method.tolist())\n"
    )
    done = subprocess.run([sys.executable, "script.py"], env=ENVIRONMENT, capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"['simulated', 'simulated']", b"")


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("interrupt", "status"),
    [(press_ctrl_c, 130), (subprocess.Popen.kill, 1 if sys.platform == "win32" else -9)],
)
def test_an_interruption_keeps_the_finished_rows(interrupt, status):
    explorer.sweep("le-cam", m="1..3", learner="mine.py:stuck", trials=30, out="whole.csv")
    whole, out = Path("whole.csv").read_bytes(), Path("out.csv")
    line = "sweep le-cam -m 1..4 --learner mine.py:stuck --trials 30 --patience 500 --workers 1"
    with subprocess.Popen(
        [sys.executable, "-m", "explorer", *line.split(), "--out", out],
        env=ENVIRONMENT,
        stderr=subprocess.PIPE,
        **INTERRUPTIBLE,
    ) as sweep:
        try:
            until(lambda: Path("stuck").exists() or sweep.poll() is not None)
            until(lambda: out.read_bytes().count(b"\n") == 4)
            children = psutil.Process(sweep.pid).children(recursive=True)
            interrupt(sweep)
            _, err = sweep.communicate(timeout=60)
        finally:
            sweep.kill()
    assert sweep.returncode == status
    assert (b"Wrote 3 of 4 rows" in err) == (status == 130)
    assert out.read_bytes() == whole
    assert children
    until(lambda: not any(map(running, children)))
