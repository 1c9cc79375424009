"""What each panel shows: numbers and words, with no pixels."""
