import pytest


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return name

    return write


def test_shatter_counts_the_labelings_of_a_grid(ask, file):
    grid = file(
        "grid.csv", "x,y\n" + "".join(f"0.{x},0.{y}\n" for x in (1, 2, 3) for y in (1, 2, 3))
    )
    answer = ask(f"shatter half-planes {grid}")
    assert (answer["points"], answer["labelings"], answer["shattered"]) == (9, 58, False)


def test_shatter_takes_k_and_judges_the_files_labels(ask, command, file):
    line = file("line.csv", "x,label\n1,1\n2,0\n3,1\n4,0\n")
    assert ask(f"shatter intervals k=2 {line}")["shattered"]
    assert ask(f"shatter intervals {line}")["labels_realised"] is False
    assert "11 of 16 labelings; not shattered" in command(f"shatter intervals {line}")[1]


def test_shatter_judges_a_data_set_whose_labelings_go_uncounted(ask, command, file):
    data = file(
        "data.csv", "x,y,label\n" + "".join(f"{n},{n * n},{n // 150}\n" for n in range(300))
    )
    answer = ask(f"shatter half-planes {data}")
    keys = ("points", "labelings", "shattered", "labels_realised")
    assert [answer[key] for key in keys] == [300, None, False, True]
    assert ask(f"shatter convex-sets {data}")["shattered"]
    assert "not counted" in command(f"shatter discs {data}")[1]


def test_rounding_is_told_where_it_changes_the_answer(ask, command, file):
    bent = file("bent.csv", "x,y,label\n0,0,1\n1,0.30000000000000004,0\n2,0.6,1\n")
    _, out, err = command(f"shatter half-planes {bent}")
    assert "6 of 8 labelings" in out and "are impossible" in out
    assert "As written, they give 8 labelings, and labels that are possible" in err
    assert ask(f"shatter rectangles {bent}")["labels_realised"] is False


def test_inspect_finds_warmuths_class(ask, command, file):
    rows = [word[i:] + word[:i] for word in ("00011", "01011") for i in range(5)]
    table = file(
        "warmuth.csv", "a,b,c,d,e\n" + "\n".join(",".join(row) for row in [*rows, rows[0]])
    )
    answer = ask(f"inspect {table}")
    keys = ("points", "hypotheses", "vc_dimension", "exact", "diameter", "disagreement", "simple")
    assert [answer[key] for key in keys] == [5, 10, 2, True, 4, 5, False]
    assert set(answer["witnesses"]["vc_dimension"]["points"]) < set("abcde")
    assert ask(f"inspect {table} --transpose")["points"] == 11
    assert "Corollary 13" in command(f"inspect {table}")[1]


def test_inspect_reads_a_graph_only_when_told(ask, command, file):
    path = file("path.txt", "a b\nb c\nc d\nd e\n")
    answer = ask(f"inspect {path} --as edges")
    assert (answer["points"], answer["vc_dimension"]) == (5, 2)
    assert command(f"inspect {path}")[0] == 2


def test_custom_reads_two_files_and_its_session_needs_neither(ask, command, file, tmp_path):
    table = file("class.csv", "h,a,b\nnone,0,0\nboth,1,1\nleft,1,0\nright,0,1\n")
    weights = file("weights.csv", "point,weight,P(y=1)\nb,1/2,0.3\na,1/2,0.7\n")
    experiment = f"custom hypotheses={table} distribution={weights} -m 9 --threshold 0.1"
    assert ask(f"exact {experiment}")["failure"] == pytest.approx(
        ask("exact assouad d=2 -m 9")["failure"]
    )
    ask(f"simulate {experiment} --save mine.json")
    for name in (table, weights):
        (tmp_path / name).unlink()
    assert command("export mine.json mine.png")[0] == 0


def test_weights_that_do_not_sum_to_one_get_a_notice(command, file):
    table, weights = (
        file("c.csv", "a,b\n0,1\n1,0\n"),
        file("w.csv", "point,weight,p\na,2,1\nb,3,1\n"),
    )
    status, _, err = command(f"exact custom hypotheses={table} distribution={weights} --json")
    assert (status, "scaled" in err) == (0, True)


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("shatter circles p.csv", "half-planes"),
        ("shatter discs k=2 p.csv", "no parameter"),
        ("shatter polygons k=99 p.csv", "too large"),
        ("shatter convex-sets p.csv", "at most 12"),
        ("shatter discs p.csv p.csv", "one file"),
        ("inspect missing.csv", "no such file"),
        ("inspect p.csv --as graph", "edges"),
        ("exact custom hypotheses=p.csv", "distribution=FILE"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(command, file, line, word):
    file("p.csv", "x,y\n" + "".join(f"{i},{i * i}\n" for i in range(13)))
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert word in err
