"""Writes the report's one description as Word, PDF or Excel."""
