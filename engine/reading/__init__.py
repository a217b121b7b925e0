"""From a file and a recipe to a table."""
