import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

from engine.examples import EXAMPLES

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        reason = "the public data files and R's answers are not in ../shared"
        if os.environ.get("FOURFOLD_REQUIRE_SHARED"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED


@pytest.fixture(scope="session")
def data(shared):
    return shared / "data"


@pytest.fixture(scope="session")
def reference(shared):
    return json.loads((shared / "reference" / "values.json").read_text())


@pytest.fixture(scope="session")
def clinic():
    return EXAMPLES[0].path
