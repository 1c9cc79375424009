"""The Rates lab."""
