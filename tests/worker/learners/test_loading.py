"""A file's learners are found by reading it, however it was saved."""

import doctest
import pickle
import textwrap
from pathlib import Path

import pytest

from explorer.files.learner_files import MOST_BYTES, learners_in, load_learner, template
from explorer.models.errors import InputError, LearnerFault
from explorer.worker.learners import pool
from explorer.worker.learners.checks import check_learner

TEXT = "# Größe\nfrom explorer import learner\n\n@learner\ndef my_vote(s, t, r):\n    return [1]\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.py"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_alike(path, encoding, newline):
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    (own,) = learners_in(path)
    assert (own.source, own.name, own.title) == (TEXT, "mine.py:my_vote", "My vote")
    assert own.agreed and {own} == {pickle.loads(pickle.dumps(load_learner(path)))}


def test_a_coding_line_is_followed_and_the_text_runs(path):
    text = "# coding: koi8-r\n" + TEXT.replace("Größe", "да").replace("[1]", "[ord('д') - 1075]")
    path.write_bytes(text.encode("koi8-r"))
    assert load_learner(path).source == text
    assert check_learner(load_learner(path), "le-cam")
    pool.stop_all()


def test_learners_are_found_without_running_the_file(path):
    path.write_text(
        "import explorer\nfrom explorer import learner as mark\nraise SystemExit\n"
        "@explorer.learner\ndef a(s, t, r): pass\n"
        "def plain(s, t, r): pass\n"
        "try:\n    b = explorer.from_sklearn(None)\nexcept ImportError:\n    pass\n"
        "c = mark(plain)\n"
        "if __name__ == '__main__':\n    d = mark(plain)\n"
    )
    assert [own.function for own in learners_in(path)] == ["a", "b", "c"]
    assert load_learner(f"{path}:plain").function == "plain"
    with pytest.raises(InputError, match=r"no learner 'z'\. Choose from a, b, c"):
        load_learner(f"{path}:z")
    with pytest.raises(InputError, match="has 3 learners"):
        load_learner(path)


@pytest.mark.parametrize(
    ("data", "kind", "message"),
    [
        (b"", LearnerFault, "mine.py has no learner"),
        (b"x = 1\ndef f(:\n", LearnerFault, "mine.py, line 2: SyntaxError"),
        (b"\x89PNG\0\0", InputError, "is not text"),
        (b"#" * (MOST_BYTES + 1), InputError, "too large.*1 MB"),
        (b"x = " + b"-" * 100_000 + b"1", LearnerFault, "too deeply"),
        (None, InputError, "cannot be read"),
    ],
    ids=["empty", "syntax", "binary", "large", "deep", "missing"],
)
def test_a_bad_file_is_refused(path, data, kind, message):
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(kind, match=message):
        learners_in(path)


def test_the_template_passes_every_check(path):
    path.write_text(template(), encoding="utf-8")
    assert check_learner(load_learner(path))
    pool.stop_all()


def test_the_manual_s_examples_work(path):
    manual = (Path(__file__).parents[3] / "docs" / "own-learner.md").read_text(encoding="utf-8")
    path.write_text(textwrap.dedent(manual.split("```python\n")[1].split("```")[0]), "utf-8")
    assert check_learner(load_learner(f"{path}:cautious"), "le-cam")
    session = doctest.DocTestParser().get_doctest(manual, {}, "own-learner.md", None, 0)
    assert tuple(doctest.DocTestRunner().run(session)) == (0, 5)
    pool.stop_all()
