"""The definitions, followed to the letter."""

import itertools

import numpy as np
from hypothesis import strategies as st


def labelings(matrix, columns):
    return {tuple(row) for row in matrix[:, list(columns)].tolist()}


def shatters(matrix, columns):
    return len(labelings(matrix, columns)) == 2 ** len(columns)


def growth(matrix):
    points = range(matrix.shape[1])
    return [
        max(len(labelings(matrix, subset)) for subset in itertools.combinations(points, n))
        for n in range(len(points) + 1)
    ]


def diameter(matrix):
    return int((matrix[:, None] != matrix).sum(axis=2).max())


def disagreement(matrix):
    return tuple(np.flatnonzero((matrix != matrix[0]).any(axis=0)).tolist())


def smallest_unshattered(matrix):
    points = disagreement(matrix)
    for size in range(len(points) + 1):
        if not all(shatters(matrix, subset) for subset in itertools.combinations(points, size)):
            return size
    return None


@st.composite
def matrices(draw):
    """Sparse to dense, with repeated rows, and with equal, opposite and constant columns."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.sampled_from([1, 2, 3, 5, 8, 13, 20, 40, 70, 150]))
    points = draw(st.integers(1, 7))
    chances = draw(st.sampled_from([0.15, 0.5, 0.7, rng.random(points)]))
    matrix = rng.random((rows, points)) < chances
    extras = [matrix[:, 0], ~matrix[:, -1], np.ones(rows, bool), np.zeros(rows, bool)]
    added = [extras[index] for index in draw(st.lists(st.integers(0, 3), max_size=1))]
    return rng.permutation(np.column_stack([matrix, *added]), axis=1)
