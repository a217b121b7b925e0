"""The results side of the window: the tabs, the threshold and the notes."""
