"""Settings as values: what they hold, how they are checked, shared as files and rolled on. No Django."""
