"""The Methods section's paragraphs, in the order in which they cite."""

from collections.abc import Collection

from engine.analysis import Analysis
from engine.export.document import Paragraph
from engine.export.methods.data import data_sentences
from engine.export.methods.modelling import modelling_sentences
from engine.export.methods.references import Citations
from engine.export.methods.statistics import statistics_sentences


def methods_paragraphs(analysis: Analysis, views: Collection[str], cite: Citations) -> list[Paragraph]:
    trained = any(scores.trained for scores in analysis.predictions.scores.values())
    parts = {
        "Data.": data_sentences(analysis),
        "Models and validation." if trained else "Validation.": modelling_sentences(analysis, cite),
        "Statistical analysis.": statistics_sentences(analysis, views, cite),
    }
    return [Paragraph(text, lead) for lead, sentences in parts.items() if (text := " ".join(sentences))]
