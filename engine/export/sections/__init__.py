"""The parts that only a report has: the flow of rows, characteristics, methods and checklists."""
