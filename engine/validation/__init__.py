"""Splitting the rows and running every candidate on the same splits."""
