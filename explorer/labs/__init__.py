"""The labs: what each screen shows, without Qt."""
