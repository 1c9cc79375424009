"""Everything Qt. It draws what the labs have worked out, and does no mathematics."""
