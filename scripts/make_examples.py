"""Writes the example tables in resources/examples. Run it from the project's folder."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, load_wine

from engine.examples import EXAMPLES

PATIENTS = 420


def write(path: Path, columns: dict[str, Iterable[Any]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        for row in zip(*columns.values(), strict=True):
            writer.writerow(cell if isinstance(cell, str) else f"{cell:g}".replace("nan", "") for cell in row)


def shipped(bunch: Any, outcome: str, classes: list[str]) -> dict[str, Iterable[Any]]:
    names = [name.replace("_", " ") for name in bunch.feature_names]
    return {**dict(zip(names, bunch.data.T, strict=True)), outcome: np.array(classes)[bunch.target]}


def simulated_clinic() -> dict[str, Iterable[Any]]:
    """No real patient: every value is drawn from the distributions below."""
    random = np.random.default_rng(1)

    def noise(spread: float) -> Any:
        return random.normal(0, spread, PATIENTS)

    age = np.clip(62 + noise(15), 18, 95).round()
    sepsis = random.random(PATIENTS) < expit(-1.15 + 0.03 * (age - 62))
    heart_rate = (88 + 11 * sepsis + noise(15)).round()
    temperature = (37.6 + 0.5 * sepsis + noise(0.8)).round(1)
    lactate = np.exp(0.35 + 0.4 * sepsis + noise(0.45)).round(1)
    marker = np.exp(-1.2 + 1.6 * sepsis + noise(1.15)).round(2)
    risk = expit(-1.3 + 0.03 * (age - 62) + 0.05 * (heart_rate - 92) + 0.8 * (temperature - 37.8))
    return {
        "patient": [f"SIM{number:03}" for number in range(1, PATIENTS + 1)],
        "site": random.choice(["North", "Central", "South"], PATIENTS, p=[0.3, 0.45, 0.25]),
        "sex": random.choice(["female", "male"], PATIENTS),
        "age": age,
        "heart rate": heart_rate,
        "temperature": temperature,
        "lactate": np.where(random.random(PATIENTS) < 0.04, np.nan, lactate),
        "CRP": np.exp(3.7 + 0.75 * sepsis + noise(0.8)).round(),
        "procalcitonin": marker,
        "risk score": risk.round(3),
        "sepsis": np.where(sepsis, "yes", "no"),
    }


if __name__ == "__main__":
    clinic, cancer, wine = EXAMPLES
    write(clinic.path, simulated_clinic())
    write(cancer.path, shipped(load_breast_cancer(), cancer.outcome, ["malignant", "benign"]))
    write(wine.path, shipped(load_wine(), wine.outcome, ["cultivar 1", "cultivar 2", "cultivar 3"]))
