"""From a file to a table and a question, in three pages."""
