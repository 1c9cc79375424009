"""A drawing surface on pyqtgraph, laid out in pixels so that text never collides."""
