"""Full screen before a class."""
