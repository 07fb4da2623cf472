"""The groups of rows. Each is a function that targets.py lists."""
