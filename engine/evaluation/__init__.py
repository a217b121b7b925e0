"""Measures applied to predictions, in the way that their design calls for."""
