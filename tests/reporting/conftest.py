import pytest

import w2v_core
from tests.reviews import as_table, review_rows


@pytest.fixture(scope="session")
def reviews(tmp_path_factory):
    path = tmp_path_factory.mktemp("reporting") / "reviews.csv"
    path.write_bytes(as_table(review_rows()))
    return path


@pytest.fixture(scope="session")
def themes(reviews):
    return w2v_core.find_themes(reviews, count=4)
