"""The parts that only a report has: the flow of rows, characteristics, checklists and provenance."""
