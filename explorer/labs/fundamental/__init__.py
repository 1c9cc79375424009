"""The Fundamental theorem lab."""
