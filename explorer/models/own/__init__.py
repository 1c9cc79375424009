"""Learners that users write: how they are read, and how they run in a process of their own."""
