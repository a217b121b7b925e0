"""Every figure, table and sentence, defined once for the window, the report and the command line."""
