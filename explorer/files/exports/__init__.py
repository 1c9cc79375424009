"""The part of exporting that needs no Qt: what is asked for, what it says, and the files."""
