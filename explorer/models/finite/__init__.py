"""Finite classes, given as tables."""
