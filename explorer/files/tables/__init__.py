"""Classes, points and distributions from tables as people save them."""

from explorer.files.tables.classes import read_class
from explorer.files.tables.distribution import read_distribution
from explorer.files.tables.points import LabelledPoints, read_points
from explorer.files.tables.source import Reading, Source

__all__ = ["LabelledPoints", "Reading", "Source", "read_class", "read_distribution", "read_points"]
