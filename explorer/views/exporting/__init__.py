"""Exports. A sheet is laid out once as plain marks, which each format then writes its own way."""
