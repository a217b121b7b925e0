"""Kinds of figure: plain numbers and how to draw them. They know nothing of an analysis."""
