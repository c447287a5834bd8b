"""Lessons: Markdown files that each describe an experiment, and the code that runs it."""
