"""Tasks, variants and keys, and what is handed out of them."""

import itertools
import json
from collections import Counter
from dataclasses import fields, replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.files.assignments.roster import read_roster
from explorer.files.learner_files import learners_in
from explorer.files.lecture_text.reading import read_lecture
from explorer.files.lectures import LECTURES, SHEETS, lecture_text, open_lecture_file
from explorer.files.sessions import open_session, save_session
from explorer.labs.cue import Stroke
from explorer.labs.experiment import edits
from explorer.labs.goals import LEARNER_GOAL, NotKnown, Terms
from explorer.labs.registry import LABS, with_settings
from explorer.models.answers import read_answer
from explorer.models.errors import InputError
from explorer.models.plausibility import chance_of_a_twin
from explorer.models.tally import Tally
from explorer.session import edits as session_edits
from explorer.session.document import Session
from explorer.session.frames import compose_slide
from explorer.session.homework.keys import Solver, judge, key_of
from explorer.session.homework.sheet import Sheet
from explorer.session.homework.tasks import FIELDS, Task
from explorer.session.homework.variants import seed_of, variant_of
from explorer.session.script import Script
from explorer.session.slide import Slide
from explorer.session.workspace import Workspace
from explorer.worker.sampling import count_runs
from tests.homework.course import MAJORITY, SHEET, STUDENTS, coin_failure


@cache
def the_sheet():
    return Sheet(open_lecture_file(SHEET))


def sheet_of(scene, task):
    return Sheet.to_set(read_lecture(f"[[scene]]\n{scene}\n[[scene.task]]\n{task}", proofread=True))


@pytest.mark.parametrize(
    "typed",
    [
        "1/8",
        "12.5%",
        "0,125",
        "12,5 %",
        ".125",
        " 1 / 8 ",
        "p = 0.125",
        "≈0.125",
        "1.25e-1",
        "１/８",
    ],
)
def test_one_number_has_many_spellings(typed):
    assert read_answer(typed) == Fraction(1, 8)


def test_other_spellings():
    typed = ["1,250", "149 examples", "2^10", "2¹³", "−0.5", "0.3333333333333333"]
    assert [*map(read_answer, typed)] == [1250, 149, 1024, 8192, -0.5, Fraction(typed[-1])]
    for text in ("", "many", "1/0", "3 or 4", "2 million", "1e999999999", "%"):
        with pytest.raises(InputError):
            read_answer(text)


@given(st.text("0123456789.,/%e-^= ²m(+)", max_size=14) | st.text(max_size=30))
def test_any_response_gets_a_verdict(response):
    for item in (sheet := the_sheet()).items:
        if item.task.kind not in ("text", "learner", "goal") or item.task.goal == "shatter":
            assert sheet.verdict(item, "ada", response).share in (0, 1)


@pytest.mark.parametrize(
    ("key", "tolerance", "right", "wrong"),
    [
        ("100", "2%", ["98", "102"], ["97.9", "102.1"]),
        ("100", "0.5", ["99.5", "100.5"], ["100.6"]),
        ("0.125", "", ["1/8"], ["0.1251"]),
        # The lab writes 17.4%, and the true value must count too.
        (
            "{{failure}}",
            "",
            ["17.4%", str(float(coin_failure(Fraction(1, 10), 21)))],
            ["17.3%", "17.4"],
        ),
        ("{{bayes-error}}", "", ["2/5"], ["0.41", "0.401"]),
        ("{{needed at delta=1/100}}", "", ["133"], ["132", "134"]),
    ],
)
def test_tolerances(key, tolerance, right, wrong):
    assert coin_failure(Fraction(1, 10), 133) <= 0.01 < coin_failure(Fraction(1, 10), 132)
    scene = with_settings(LABS["le-cam"].opening_scene(), {"epsilon": "1/10", "m": 21})
    task, solver = Task("a", "?", "number", key=key, tolerance=tolerance), Solver()
    found = key_of(task, scene, solver)
    shares = [judge(task, scene, found, text, solver).share for text in right + wrong]
    assert shares == [1] * len(right) + [0] * len(wrong)


def test_variants_are_even_and_never_change():
    vary = (("d", ("10", "12", "14")), ("m", ("20", "30")))
    counts = Counter(variant_of(vary, f"s{n}") for n in range(1200))
    assert len(counts) == 6
    assert all(150 < count < 250 for count in counts.values())
    assert variant_of(vary, " ADA ") == variant_of(vary, "ada")
    # A sheet that one version handed out must be marked alike by the next.
    assert (variant_of(vary, "ada"), seed_of("ada")) == ((("d", "12"), ("m", "20")), 813097)


def test_a_key_about_the_run_on_show_follows_the_students_seed():
    sheet = sheet_of('lab="le-cam"\nvary={m=[5]}', 'id="a"\nprompt="?"\nkey="{{seed}}"')
    assert [sheet.key(sheet.items[0], each).value for each in "ab"] == [seed_of("a"), seed_of("b")]


def test_the_lecturer_is_warned_of_a_variant_with_no_key():
    sheet = sheet_of(
        'lab="shattering"\nvary={class=["discs", "convex-sets"]}',
        'id="a"\nprompt="?"\nkey="{{vc}}"',
    )
    (warning,) = sheet.warnings()
    assert "no key at class = convex-sets." in warning


def test_a_scene_that_opens_on_its_answer_is_not_handed_out():
    sheet = sheet_of('lab="shattering"', 'id="a"\nprompt="?"\ngoal="shatter"\ntarget=3')
    with pytest.raises(InputError, match="opens on an answer"):
        sheet.warnings()


@pytest.mark.parametrize(
    ("goal", "attempt", "share"),
    [
        ("shatter", "(0, 0) (1, 0) (0, 1)", 1),
        ("shatter", "(0, 0) (1, 1) (2, 2)", 0),
        ("shatter", "(0, 0) (1, 0)", 0),
        ("impossible-labeling", "(0, 0)+ (1, 1)− (2, 2)+", 1),
        ("impossible-labeling", "(0, 0)+ (1, 0)− (0, 1)+", 0),
        ("impossible-labeling", "(0, 0)+ (0, 0)− (0, 1)+", 0),
    ],
)
def test_goals_for_half_planes(goal, attempt, share):
    sheet = sheet_of('lab="shattering"', f'id="a"\nprompt="?"\ngoal="{goal}"\ntarget=3')
    assert sheet.verdict(sheet.items[0], "ada", attempt).share == share


def test_a_goal_that_nobody_can_reach_costs_no_points():
    sheet = sheet_of('lab="shattering"', 'id="a"\nprompt="?"\ngoal="shatter"\ntarget=4')
    assert "No set of 4 points" in sheet.warnings()[0]
    with pytest.raises(NotKnown):
        sheet.verdict(sheet.items[0], "ada", "(0, 0) (1, 0) (0, 1) (1, 1)")


@pytest.mark.parametrize("lab", LABS.values(), ids=LABS)
def test_every_goal_of_every_lab_has_a_key_or_says_why_not(lab):
    scene, solver = lab.handed_out(lab.opening_scene()), Solver()
    assert not scene.runs
    for name, goal in lab.goals(scene).items():
        terms = Terms("3" if goal.target else "")
        assert goal.about and goal.how
        try:
            assert goal.key(scene, terms, solver)
        except NotKnown as why:
            assert str(why)
            continue
        if name != LEARNER_GOAL and (attempt := goal.attempt(scene)):
            assert 0 <= goal.judge(scene, terms, attempt, solver).share <= 1


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('[[scene.task]]\nid="a"', "Line 3: The task needs the key 'prompt'"),
        ('[[scene.task]]\nid="a"\nprompt="?"\nkee="1"', "Line 6: .*Did you mean key"),
        ('[[scene.task]]\nid="a"\nprompt="?"\nkey="{{neded}}"', "Line 6: .*{{needed}}"),
        ('[[scene.task]]\nid="a"\nprompt="?"\nkey="many"', "For words, give choices"),
        ('[[scene.task]]\nid="a"\nprompt="?"\nkey=1\ntolerance="-1"', "tolerance cannot be"),
        ('[[scene.task]]\nid="a"\nprompt="?"\npoints=nan', "0 to 1,000 points"),
        ('[[scene.task]]\nid="a"\nprompt="?"\nchoices=["x","y"]\nkey="z"', "none of the choices"),
        ('[[scene.task]]\nid="a"\nprompt="?"\nchoices=["{{m}}","y"]', "cannot hold a live"),
        ('[[scene.task]]\nid="a"\nprompt="?"\ngoal="shatter"', "Choose from least-m"),
        ('[[scene.task]]\nid="a"\nprompt="?"\ngoal="learner"', 'kind = "learner"'),
        ('[[scene.task]]\nid="a"\nprompt="?"\ngoal="least-m"\nkey=3', "takes no key"),
        ('[[scene.task]]\nid="a"\nprompt="?"\n' * 2, "Line 6: Two tasks have the id"),
        ('[scene.task]\nid="a"\nprompt="?"', r"headed \[\[scene.task"),
        ("vary={d=[4, 0]}", "Line 3: The variant d = 0 cannot be set"),
        ("vary={d=[]}", "at least one value"),
        (f"vary={{d={[*range(1, 12)]}, m={[*range(10)]}}}", "110 variants"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(lines, message):
    with pytest.raises(InputError, match=message):
        read_lecture(f'[[scene]]\nlab="assouad"\n{lines}', proofread=True)


def test_a_duplicated_scene_gets_ids_of_its_own():
    workspace = session_edits.duplicate(Workspace.of(open_lecture_file(SHEET), None))
    assert len(Sheet.to_set(workspace.session).items) == 10


def test_a_students_file_holds_no_secret(tmp_path):
    (tmp_path / "SECRET.py").write_text(f"{MAJORITY}# SECRET model\n", "utf-8")
    slides = list(open_lecture_file(SHEET).slides)
    tried = edits.set_examples(slides[2].scene, 31337).pinning()
    cube = edits.set_learner(edits.set_examples(tried, 20), *learners_in(tmp_path / "SECRET.py"))
    ink = (Stroke("pen", "slide", ((0.31337, 0.5),)),)
    slides[2] = Slide(cube, replace(slides[2].script, ink=ink))
    coin = slides[1].scene
    slides[1] = replace(
        slides[1], scene=replace(coin, tallies=count_runs(coin.simulation, 313, workers=1))
    )
    scratch = [edits.set_examples(LABS[lab].opening_scene(), 31337) for lab in ("pairs", "blocks")]
    save_session(
        Session.of([*slides, Slide(scratch[0])], "Sheet", (scratch[1],)), tmp_path / "k.json"
    )
    (tmp_path / "r.csv").write_text("id\nada\n")
    secrets = ["SECRET", "31337", "0.125", "{{failure}}", "{{vc}}", '"key"', '"runs": 313', "def "]
    assert all(each in (tmp_path / "k.json").read_text("utf-8") for each in secrets)
    for roster in (None, tmp_path / "r.csv"):
        result = explorer.assign(tmp_path / "k.json", roster=roster, out=tmp_path / "out")
        text = result.files[0].read_text("utf-8")
        assert [each for each in secrets if each in text] == []
        assert len(result.warnings) == 3
        assert "Scene 2 would open showing a key" in result.warnings[2]
        for slide in open_session(result.files[0]).slides:
            frame = compose_slide(slide, Solver())
            assert (slide.is_whole, frame.cue.covered, frame.sentence) == (True, False, "")


def test_every_field_of_a_script_is_known_to_be_handed_out_or_not(course):
    """A new field must be added to one of these, once someone has thought about it."""
    public = {
        "title",
        "text",
        "question",
        "panels",
        "home_tab",
        "hide",
        "marks",
        "steps",
        "vary",
        "tasks",
    }
    for script in open_session(course.out / "ada.json").scripts:
        for name in {each.name for each in fields(Script)} - public:
            assert getattr(script, name) == getattr(Script(), name)


def test_a_copy_has_its_student_and_survives_a_save(course):
    assert [path.name for path in course.assigned.files] == [f"{each}.json" for each in STUDENTS]
    copy = course.copy("ada")
    assert (copy["student"], copy["responses"]) == ({"id": "ada", "name": "Ada Lovelace"}, {})
    assert len({course.copy(each)["scenes"][1]["seed"] for each in STUDENTS}) == 4
    path = course.hand_in("ada", why="ε “é”")
    save_session(open_session(path), path)
    assert json.loads(path.read_text("utf-8")) == {**copy, "responses": {"why": "ε “é”"}}


def test_practice_files_have_keys_and_say_so(course, command):
    status, out, _ = command("assign sheet.toml --out practice --practice")
    assert (status, "keys and solutions travel" in out) == (0, True)
    assert "{{failure}}" in (course.folder / "practice" / "sheet-3-assignment.json").read_text(
        "utf-8"
    )


def test_a_preview_shows_the_students_numbers(course, ask):
    epsilon = course.copy("bob")["scenes"][1]["experiment"]["parameters"]["epsilon"]
    task = ask("assign sheet.toml --preview bob")["preview"][2]
    assert task["prompt"].endswith(f"ε = {epsilon}?")
    assert task["key"] == f"{float(coin_failure(Fraction(epsilon), 3)):.1%}"


def test_assign_never_writes_over_answers(course, command):
    again = "assign sheet.toml --roster roster.csv --out"
    assert command(f"{again} out")[0] == 0
    path = course.hand_in("di", why="Mine")
    status, _, error = command(f"{again} in")
    assert (status, "--force" in error, [*course.inbox.iterdir()]) == (2, True, [path])
    assert "student's copy" in command("assign in/di.json --out x")[2]
    assert "no tasks" in command("assign assouad --out x")[2]


@pytest.mark.parametrize(
    "data",
    [
        b'id,name\n007,"Zo\xc3\xab, A B"\n',
        "Autumn, group 2\r\nName;ID\r\nZoë, A B;007\r\n\r\n".encode("cp1252"),
        "First name\tLast name\tID number\nZoë,\tA B\t007\n".encode("utf-16"),
    ],
)
def test_rosters(tmp_path, data):
    (tmp_path / "r").write_bytes(data)
    assert [(each.id, each.name) for each in read_roster(tmp_path / "r")] == [("007", "Zoë, A B")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "heading “id”"),
        ("ada,Ada\n", "heading “id”"),
        ("id,name\n", "0 students"),
        ("id,name\nada,A\nADA,B\n", "row 3.*twice"),
        ("id,name\n,A\n", "no id"),
        ("id,name\n../x,A\n", "name of a file"),
        ("id,name\nNUL,A\n", "name of a file"),
    ],
)
def test_bad_rosters(tmp_path, text, message):
    (tmp_path / "r").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_roster(tmp_path / "r")


@pytest.mark.parametrize("name", SHEETS)
def test_a_shipped_sheet_has_every_kind_and_every_key(name):
    sheet = Sheet.to_set(read_lecture(lecture_text(name), proofread=True))
    assert name.removesuffix("-sheet") in LECTURES
    assert sheet.title == SHEETS[name]
    assert {item.task.kind for item in sheet.items} == set(FIELDS)
    assert sheet.warnings() == []
    assert all(item.task.solution for item in sheet.items)


def test_the_chance_of_a_twin_against_every_order_of_six_runs():
    def tally(order):
        return Tally(Fraction(1)).followed_by(np.array(order))

    def plain(each):
        return str((each.steps, each.counts, each.first_runs))

    orders = list(itertools.product(range(3), repeat=6))
    alike = Counter(plain(tally(order)) for order in orders)
    for order in orders[::17]:
        chance = alike[plain(tally(order))] * np.prod([order.count(x) / 6 for x in order])
        assert chance_of_a_twin(tally(order)) == pytest.approx(chance)
