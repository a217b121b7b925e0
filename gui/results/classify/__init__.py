"""The Classify tab: new cases, typed in or from a file."""
