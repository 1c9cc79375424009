"""The list of scenes, and the words that go with each."""
