import pytest

from tests import fuzz


@pytest.mark.parametrize("seed", range(8))
def test_no_file_makes_an_importer_crash_or_half_apply(seed):
    assert 0 < fuzz.files(seed) < 60


@pytest.mark.parametrize("seed", range(8))
def test_no_mutated_line_crashes_or_half_applies(seed):
    assert 0 < fuzz.lines(seed) < 150
