"""Dialogs and actions that copy or save figures, tables, rows and reports."""
