"""Sessions that a hand, an editor or a bad disk has changed, and what must hold of any of them."""

import copy
import json
from functools import cache
from pathlib import Path

from explorer.files.sessions import open_session, save_session
from explorer.models.errors import InputError
from explorer.session.frames import title_of
from explorer.session.live_numbers import offered
from explorer.session.previews import preview_of
from explorer.worker.jobs import Pending

SAVED = sorted(
    each for each in Path(__file__).parent.glob("*.json") if ".marks" not in each.suffixes
)
WHOLE = [0, 1, 2, 3, -1, 9, 64, 10**4, 10**7, 10**9, 10**9 + 1, 10**12, 2**62, 2**63, 10**400]
TEXTS = [
    *("", " ", "0", "1", "-1", "1/2", "1/0", "1e9", "1e-12", "1e999999999", "9" * 80, "nan"),
    *("1/" + "9" * 80, "-" + "9" * 80, "+", "-", "+-", "????????", "\ud800", "a\x00\x1b\n", "数"),
    *("erm", "posterior", "memorise", "pairs", "custom", "blocks", "le-cam", "sines", "polygons"),
    *("adversary", "proof", "sample-size", "experiment", "margin", "mass", "curve", "hunt", "runs"),
    *(r"\frac{", r"\sqrt" * 80, "{" * 200 + "}" * 200, "x^{" * 99 + "}" * 99, r"\hspace{1e9em}"),
    *("{{failure at d=1e4 m=1e9}}", "{{mean at m/0}}", "{{m at m*1e60}}", "{{d at d=x}}"),
]
OTHERS = [None, True, False, 0.5, 1e308, -1e308, 1e-320, float("nan"), float("inf"), [], {}, [[]]]


@cache
def documents():
    """One for each saved scene, since a session is slow to read whole."""
    wholes = [json.loads(path.read_text("utf-8")) for path in SAVED]
    return [_alone(whole, scene) for whole in wholes for scene in whole["scenes"]]


def _alone(whole, scene):
    alone = whole | {"scenes": [scene]}
    if "left" in whole:
        alone |= {"left": [], "own": whole["own"] if ".py:" in json.dumps(scene) else []}
    return alone


def places(value):
    """Each container with one of its keys. Of a long list, only the ends."""
    if isinstance(value, dict | list):
        keys = value if isinstance(value, dict) else sorted({0, len(value) - 1} if value else ())
        for key in keys:
            yield value, key
            yield from places(value[key])


def mutated(dice):
    document = copy.deepcopy(dice.choice(documents()))
    for _ in range(dice.choice([1, 1, 1, 2, 3])):
        holder, key = dice.choice(list(places(document)))
        old, roll = holder[key], dice.random()
        if roll < 0.05:
            del holder[key]
        elif roll < 0.15:
            holder[key] = copy.deepcopy(dice.choice(dice.choice([WHOLE, TEXTS, OTHERS])))
        elif roll < 0.35 or old is None:
            donors = places(dice.choice(documents()))
            alike = [each[name] for each, name in donors if name == key]
            holder[key] = copy.deepcopy(dice.choice(alike or WHOLE + TEXTS))
        else:
            holder[key] = _another(old, dice)
    return json.dumps(document).encode()


def _another(old, dice):
    if isinstance(old, bool):
        return not old
    if isinstance(old, int):
        return dice.choice([old + 1, old - 1, *WHOLE])
    if isinstance(old, str):
        return dice.choice([old[1:], old * 2, old + "\udc00", *TEXTS])
    if isinstance(old, list):
        return copy.deepcopy(dice.choice([[], old[1:], old[::-1], old * 2, old[:1], [0], [3]]))
    return copy.deepcopy(dice.choice(OTHERS))


def damaged(dice):
    data = bytearray(json.dumps(dice.choice(documents())).encode())
    for _ in range(dice.randint(1, 3)):
        start, other = dice.randrange(len(data)), dice.randrange(len(data))
        new = dice.choice([b"", dice.randbytes(1), b"9", b"-", b"e9", data[other : other + 9]])
        data[start : start + dice.choice([0, 1, 1, 5])] = new
    return bytes(data)


def opens_or_is_refused(data, folder, seconds=0.03):
    """The frames, if it opens. Slow work is cut short, as it is for a thumbnail."""
    given, first, second = (folder / f"{name}.json" for name in ("given", "first", "second"))
    given.write_bytes(data)
    try:
        session = open_session(given)
    except InputError as error:
        assert str(error).isprintable() and len(str(error)) < 1000
        return []
    frames = []
    for slide in session.slides:
        frames.append(frame := preview_of(slide, lambda job: Pending(), seconds))
        words = [title_of(slide), frame.sentence, frame.cue.answer, *offered(slide.scene).values()]
        "".join(words).encode()
    save_session(session, first)
    save_session(open_session(first), second)
    assert first.read_bytes() == second.read_bytes()
    return frames
