"""Whatever a learner does, it is named, stopped, and leaves nothing behind."""

import asyncio
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest

from explorer.models.constructions.registry import make_experiment
from explorer.models.errors import LearnerFault
from explorer.models.own.interrupts import interruptible
from explorer.models.simulation import Simulation
from explorer.worker.learners import pool as host
from explorer.worker.learners import prints, process
from explorer.worker.learners.pickled import as_learner
from explorer.worker.sampling import stream_runs

SOUND = "return sample.positives > sample.negatives"
SPIN_IN_C = "sum(range(10**15))"


def simulation_of(own, m=32):
    return Simulation(make_experiment("assouad", {}, m, own), 1)


def scores(own, runs=3, m=32):
    return simulation_of(own, m).scores_between(0, runs)[0].tolist()


def fault_of(own):
    with pytest.raises(LearnerFault) as caught:
        scores(own)
    assert str(caught.value).startswith(own.name)
    return caught.value


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def gone(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def noting_pids(path):
    """Lines that start a child of the learner's own, and then write down both processes."""
    return (
        "import os, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(90)'])\n"
        f"open({str(path)!r} + '~', 'w').write(f'{{os.getpid()}} {{child.pid}}')\n"
        f"os.replace({str(path)!r} + '~', {str(path)!r})\n"
    )


def pids_in(path):
    eventually(path.exists)
    return [int(pid) for pid in path.read_text().split()]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("x = 1\nreturn x / 0", "at mine.py, line 6: ZeroDivisionError"),
        ("return np.stack([])", "at mine.py, line 5: ValueError"),
        ("return f(sample, setting, rng)", "line 5: RecursionError"),
        ("setting.groups[0] = 1", "line 5: ValueError.*read-only"),
        ("pass", "returned None.*must return 8 labels"),
        ("return [0, 1]", "returned 2 labels.*must return 8 labels"),
        ("return np.zeros((8, 2))", r"shape \(8, 2\)"),
        ("return [0] * 7 + [np.nan]", "NaN for point 7"),
        ("return [0, 2] * 4", "returned 2 for point 1.*0 and 1, or −1 and \\+1"),
        ("return [-1, 0] * 4", "both −1 and 0"),
        ("return ['1'] * 8", r"returned \['1'"),
        ("input('Well?')", "line 5: it asked for input"),
        ("raise SystemExit(3)", r"line 5: it called exit\(3\)"),
        ("import os; os._exit(7)", "crashed.*status 7"),
        ("import faulthandler; faulthandler._sigsegv()", "crashed at mine.py, line 5"),
    ],
)
def test_a_fault_is_named(written, body, message):
    with pytest.raises(LearnerFault, match=f"^mine.py:f .*{message}"):
        scores(written(body))


def test_details_quote_the_source_that_ran_and_the_last_prints(written, tmp_path):
    own = written("print('so far so good')\nraise KeyError('lost')")
    (tmp_path / "mine.py").unlink()
    details = fault_of(own).details
    assert "raise KeyError('lost')" in details and "so far so good" in details
    assert "child.py" not in details


def test_faults_while_loading_and_in_a_helper(written, tmp_path):
    assert "line 6: ModuleNotFoundError" in str(fault_of(written(SOUND, "import not_there")))
    assert "three arguments" in str(fault_of(written(SOUND, "def f(sample): pass")))
    helper, body = tmp_path / "helper.py", "import helper\nreturn helper.labels()"
    helper.write_text("\ndef labels(:\n")
    assert "helper.py, line 2: SyntaxError" in str(fault_of(written(body)))
    helper.write_text("def labels(): return [1] * 8")
    wrong = scores(written(body))
    helper.write_text("def labels(): return [False] * 8")
    assert scores(written(body)) == [8 - count for count in wrong]


def test_a_function_from_python_reports_its_line_too():
    def broken(sample, setting, rng):
        return [1 // 0 for _ in range(8)]

    line = broken.__code__.co_firstlineno + 1
    assert f"test_faults.py, line {line}: ZeroDivision" in str(fault_of(as_learner(broken)))
    lock = threading.Lock()
    with pytest.raises(LearnerFault, match="cannot be copied"):
        as_learner(lambda sample, setting, rng: lock)


def test_a_stuck_learner_is_stopped_with_its_children_and_no_other(written, tmp_path):
    sound = written(SOUND)
    before = scores(sound)
    stuck = replace(written(noting_pids(tmp_path / "pids") + SPIN_IN_C), patience=1.5)
    message = str(fault_of(stuck))
    assert "no progress for 1.5 seconds" in message
    assert "mine.py, line 9" in message or sys.platform == "win32"
    eventually(lambda: all(map(gone, pids_in(tmp_path / "pids"))))
    assert scores(sound) == before


def test_the_time_limit_is_for_one_call_and_not_for_loading(written, monkeypatch):
    own = written(f"time.sleep(0.05)\n{SOUND}", "import time\ntime.sleep(1.2)")
    assert len(scores(replace(own, patience=1), runs=25)) == 25
    monkeypatch.setattr(host, "LOADING_SECONDS", 0.5)
    endless = replace(written(SOUND, "import time\ntime.sleep(90)"), patience=0.1)
    assert "did not finish loading in 0.5 seconds" in str(fault_of(endless))


def test_runaway_memory_is_stopped(written, monkeypatch):
    monkeypatch.setattr(process, "MOST_MEMORY", 2 * 10**8)
    own = written("import time\nhoard = [np.ones(10**6) for _ in range(40)]\ntime.sleep(90)")
    assert "more than 0.2 GB of memory" in str(fault_of(own))


def test_prints_go_to_standard_error_up_to_a_limit(written, capfd):
    body = f"import os\nprint('from Python')\nos.write(1, b'from C \\xff' + b'x' * 99_999)\n{SOUND}"
    assert scores(written(body)) == scores(written(SOUND))
    host.stop_all()
    out, err = capfd.readouterr()
    assert out == ""
    assert "from Python" in err and "from C" in err and "further prints are hidden" in err
    assert len(err) < prints.MOST_SHOWN + 100


def test_an_abandoned_task_never_answers_the_next(written, tmp_path):
    flag = tmp_path / "started"
    own = written(f"""
        if setting.m == 5:
            open({str(flag)!r}, "w").close()
            import time; time.sleep(0.1)
            return [1] * 8
        {SOUND}
    """)
    expected = scores(own)

    def checkpoint():
        if flag.exists():
            raise TimeoutError

    with pytest.raises(TimeoutError), interruptible(checkpoint):
        scores(own, runs=1, m=5)
    assert scores(own) == expected


def test_cancelling_a_stream_frees_its_thread_and_ends_a_stuck_learner(written, tmp_path):
    own = replace(written(noting_pids(tmp_path / "pids") + SPIN_IN_C), patience=600)
    simulation = simulation_of(own)

    async def cancel(pool):
        stream = stream_runs(simulation, simulation.empty_tallies(), 10, pool, False)
        task = asyncio.ensure_future(anext(stream))
        await asyncio.to_thread(pids_in, tmp_path / "pids")
        task.cancel()

    with ThreadPoolExecutor(1) as pool:
        asyncio.run(cancel(pool))
        assert pool.submit(int).result(60) == 0
    eventually(lambda: all(map(gone, pids_in(tmp_path / "pids"))))


def test_an_idle_process_is_ended(written, tmp_path, monkeypatch):
    scores(written(SOUND, noting_pids(tmp_path / "pids")))
    pids = pids_in(tmp_path / "pids")
    assert not any(map(gone, pids))
    monkeypatch.setattr(host, "IDLE_SECONDS", 0)
    eventually(lambda: all(map(gone, pids)))


def run_script(tmp_path, text):
    script = tmp_path / "script.py"
    script.write_text(
        "from explorer.models.constructions.registry import make_experiment\n"
        "from explorer.worker.learners.pickled import as_learner\n"
        "from explorer.files.learner_files import load_learner\n"
        "from explorer.models.simulation import Simulation\n"
        "def run(own):\n"
        "    simulation = Simulation(make_experiment('assouad', {}, 32, own), 1)\n"
        f"    return simulation.scores_between(0, 3)[0].tolist()\n{text}",
        "utf-8",
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen([sys.executable, script], env=environment, stdout=subprocess.PIPE)


def test_nothing_outlives_an_app_that_is_killed(written, tmp_path):
    own = written(noting_pids(tmp_path / "pids") + SPIN_IN_C)
    with run_script(tmp_path, f"run(load_learner({own.file!r}))") as app:
        pids = pids_in(tmp_path / "pids")
        pids += [each.pid for each in psutil.Process(app.pid).children(recursive=True)]
        app.kill()
    eventually(lambda: all(map(gone, pids)))


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_script_with_no_guard_and_its_forked_daemons_can_run_one(written, tmp_path):
    text = (
        "import multiprocessing\n"
        "own = as_learner(lambda s, setting, rng: s.positives > s.negatives)\n"
        "first = run(own)\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "    print([first, *pool.map(run, [own]), run(own)])\n"
    )
    printed = run_script(tmp_path, text).communicate(timeout=60)[0]
    assert printed.decode().strip() == str([scores(written(SOUND))] * 3)
