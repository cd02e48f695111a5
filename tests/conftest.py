import pytest

from tests.benchmarks.corpora import DATA


@pytest.fixture(scope="session")
def shared_data():
    if not DATA.is_dir():
        pytest.skip("needs the evaluation data, in ../shared/data or where PYLID_SHARED_DATA says")
    return DATA
