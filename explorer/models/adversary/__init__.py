"""Learners against the members of a family: worst cases, the floor, and a game."""
