"""Learners that users write: loading them, agreeing to run them, and showing their faults."""
