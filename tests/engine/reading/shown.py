"""A table as plain values, to compare with what a test expects."""

from collections import Counter


def texts(column):
    return [column.text(row) for row in range(len(column.values))]


def contents(table):
    return {column.name: texts(column) for column in table.columns}


def counts(column):
    return dict(Counter(filter(None, texts(column))))


def codes(table):
    return [note.code for note in table.notes]


def note(table, code):
    [found] = [each for each in table.notes if each.code == code]
    return found
