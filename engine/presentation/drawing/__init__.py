"""The tools that every figure is drawn with. Only `figure` imports matplotlib when it is imported."""
