"""The labs, in the sidebar's order."""

from explorer.labs import assouad, blocks, le_cam, noisy_cube, pairs, rare_points
from explorer.labs.lab import Lab
from explorer.models.errors import InputError, quoted

LABS = {
    lab.id: lab
    for lab in (le_cam.LAB, assouad.LAB, noisy_cube.LAB, blocks.LAB, rare_points.LAB, pairs.LAB)
}
OPENING_LAB = assouad.LAB


def find_lab(name: str) -> Lab:
    if name not in LABS:
        raise InputError(f"There is no lab {quoted(name)}. Choose from {', '.join(LABS)}.")
    return LABS[name]
