"""The distinct rows of a class, grouped by how they label some chosen columns.

Chosen columns and candidates are positions in `PackedClass.columns`. No group is empty.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.models.arrays import Ints
from explorer.models.finite.packed import PackedClass, Words, count_bits, pack, steps, unpack

_MOST_MASKS = 64
"""With more groups than a word has bits, going row by row is the cheaper way to count."""


@dataclass(frozen=True, eq=False)
class Groups:
    packed: PackedClass
    chosen: tuple[int, ...]
    sizes: Ints
    masks: Words | None
    """Each group's rows as bits, while the groups are few."""
    order: Ints | None
    """After that, all the rows, group by group."""

    @classmethod
    def whole(cls, packed: PackedClass) -> "Groups":
        count = len(packed.rows)
        return cls(packed, (), np.array([count]), pack(np.ones((1, count), np.bool_)), None)

    @property
    def columns(self) -> tuple[int, ...]:
        """The chosen columns, as indices into the class as given."""
        return tuple(int(self.packed.columns[position]) for position in self.chosen)

    def halves(self, candidates: Ints) -> Iterator[tuple[slice, Ints]]:
        """A few candidates at a time: for each, the sizes of the two halves of every group."""
        cost = len(self.packed.rows) if self.masks is None else self.masks.size
        for part in steps(len(candidates), cost + 8 * len(self.sizes)):
            ones = self._ones(self.packed.column_words[candidates[part]])
            yield part, np.concatenate([self.sizes - ones, ones], axis=1)

    def split(self, position: int) -> "Groups":
        column, count = self.packed.column_words[position], len(self.packed.rows)
        chosen = (*self.chosen, position)
        if self.masks is None:
            assert self.order is not None
            bits = unpack(column, count)[self.order]
            ones = np.add.reduceat(bits, self._starts, dtype=np.int64)
            sizes = np.concatenate([self.sizes - ones, ones])
            order = np.concatenate([self.order[~bits], self.order[bits]])
            return Groups(self.packed, chosen, sizes[sizes > 0], None, order)
        masks = np.concatenate([self.masks & ~column, self.masks & column])
        sizes = count_bits(masks)
        masks, sizes = masks[sizes > 0], sizes[sizes > 0]
        if len(sizes) <= _MOST_MASKS:
            return Groups(self.packed, chosen, sizes, masks, None)
        rows = [np.flatnonzero(unpack(masks[part], count)) for part in steps(len(masks), count)]
        return Groups(self.packed, chosen, sizes, None, np.concatenate(rows) % count)

    @property
    def _starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    def _ones(self, columns: Words) -> Ints:
        if self.masks is not None:
            return count_bits(columns[:, None] & self.masks)
        assert self.order is not None
        bits = unpack(columns, len(self.order)).take(self.order, axis=1)
        return np.add.reduceat(bits, self._starts, axis=1, dtype=np.int64)
