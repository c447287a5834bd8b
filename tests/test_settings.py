import math

import numpy as np
import pytest

from w2v_core.errors import InputError
from w2v_core.settings import Settings
from w2v_ui.state.view import View

ALL_KNOBS = Settings.knobs() | View.knobs()


@pytest.mark.parametrize(
    "bad",
    [{"k": 26}, {"k": 2.5}, {"k": None}, {"exponent": math.nan}, {"engine": "jax"}, {"dim": "8"}],
)
def test_a_bad_value_is_refused_by_name(bad):
    with pytest.raises(InputError, match=f"^{next(iter(bad))} must be"):
        Settings(**bad)


def test_equal_settings_are_one_cache_key_whatever_their_number_types():
    assert {Settings(k=np.int64(3), exponent=1), Settings(k=3, exponent=1.0)} == {
        Settings(k=3, exponent=1.0)
    }
    assert type(Settings(k=np.int64(3)).k) is int


@pytest.mark.parametrize("name", ALL_KNOBS)
def test_every_position_of_a_control_survives_being_written_as_text(name):
    knob = ALL_KNOBS[name]
    for value in (*knob.stops, *knob.choices, *(knob.limits or ()), knob.default):
        assert knob.parse(name, "auto" if value is None else str(value)) == value


def test_settings_and_view_can_share_one_link():
    assert Settings.knobs().keys().isdisjoint(View.knobs())


@pytest.mark.parametrize("typed", ["-0.5", "−0.5", "–0.5", "−5e−1"])
def test_a_number_is_read_with_the_minus_sign_that_the_app_prints(typed):
    assert ALL_KNOBS["exponent"].parse("exponent", typed) == -0.5
    assert ALL_KNOBS["stop_words"].parse("stop_words", typed) == typed


def test_true_is_not_a_number():
    with pytest.raises(InputError, match="k must be a whole number"):
        Settings(k=True)
