import json
import os
from itertools import count
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.support import write_plugin


@pytest.fixture(scope="session")
def outside_data():
    """The folder of public test data that docs/contributing.md describes."""
    folder = os.environ.get("FAKEGATEWAY_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("FAKEGATEWAY_TEST_DATA does not name the folder of outside test data")
    return Path(folder)


@pytest.fixture(scope="session")
def openai_schemas(outside_data):
    """Validators by name, such as `chat_completion_chunk`."""
    return {
        path.name.partition(".")[0]: Draft202012Validator(json.loads(path.read_bytes()))
        for path in (outside_data / "openai").glob("*.schema.json")
    }


@pytest.fixture(scope="session")
def real_tools(outside_data):
    lines = (outside_data / "tools" / "tools.jsonl").read_bytes().splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture
def make_plugin(tmp_path):
    """`write_plugin`, each time in a new folder."""
    numbers = count()
    return lambda *args, **kwargs: write_plugin(tmp_path / f"p{next(numbers)}", *args, **kwargs)
