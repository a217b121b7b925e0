"""Classifies new cases with a finished analysis, and lists the cases it was judged on."""
