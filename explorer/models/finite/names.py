"""The names of a table's points and hypotheses, in the room that a label or a sentence has."""

from collections.abc import Sequence

MOST_NAMED = 5
IN_A_LABEL, IN_A_SENTENCE = 10, 16


def short_name(name: str, longest: int = IN_A_LABEL) -> str:
    name = " ".join(name.split())
    return name if len(name) <= longest else name[: longest - 2] + ".."


def listed(names: Sequence[str], chosen: Sequence[int], longest: int = IN_A_LABEL) -> str:
    """As "a, b and c", or "a, b, c, d, e and 7 more"."""
    shown = [short_name(names[index], longest) for index in chosen[:MOST_NAMED]]
    if len(chosen) > MOST_NAMED:
        shown.append(f"{len(chosen) - MOST_NAMED:,} more")
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))
