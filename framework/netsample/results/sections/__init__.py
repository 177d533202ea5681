"""The built-in sections of a run's result."""
