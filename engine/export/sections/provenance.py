"""What it takes to repeat the analysis: the file's checksum, the seed, the versions and the command."""

from engine.analysis import Analysis
from engine.command import command_line
from engine.export.document import Block, Command, Items, Paragraph
from engine.predictions import Design
from engine.table import Table

_HOW = {
    "evaluate": "This command repeats the analysis, in the folder that holds the files it names:",
    "report": "The analysis rests on pasted or single cells, which a report does not hold. Save it as a "
    "project, and this command gives its results again:",
}


def provenance(analysis: Analysis) -> list[Block]:
    inputs = analysis.inputs
    facts = _file("Data", inputs.table)
    if inputs.test_table and analysis.predictions.design is Design.SECOND_FILE:
        facts += _file("Test data", inputs.test_table)
    software = ", ".join(f"{name} {version}" for name, version in analysis.versions.items())
    facts += [Paragraph(str(inputs.study.seed), "Random seed:"), Paragraph(software, "Software:")]
    command = command_line(analysis)
    how = _HOW.get(command.split()[1], "This command repeats the analysis:")
    return [Items(tuple(facts)), Paragraph(how), Command(command)]


def _file(role: str, table: Table) -> list[Paragraph]:
    source = table.source
    name = f"{source.name}, sheet {source.layout.sheet}" if source.layout.sheet else source.name
    checksum = [Paragraph(source.sha256, "Its SHA-256 checksum:")] if source.sha256 else []
    return [Paragraph(name, f"{role}:"), *checksum]
