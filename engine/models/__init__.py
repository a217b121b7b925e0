"""The models that can be trained, a file per family."""
