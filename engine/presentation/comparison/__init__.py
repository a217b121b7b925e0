"""The views that set the candidates side by side."""
