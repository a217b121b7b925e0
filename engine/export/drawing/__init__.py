"""Draws any content on a figure: tables and prose, a plot with other labels, or lettered panels."""
