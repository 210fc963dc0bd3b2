import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import ReadError
from game.formats.envelope import Format

FIRST = Format()
THIRD = Format(lambda fields: {"sum": fields["a"] + fields["b"]}, lambda fields: {"total": fields["sum"]})


@given(st.dictionaries(st.text("abc", min_size=1), st.integers() | st.text(), min_size=1), st.data())
def test_a_sealed_value_round_trips_and_any_cut_is_caught(fields, data):
    text = FIRST.dumps(fields)
    assert FIRST.loads(text).items() >= fields.items()
    with pytest.raises(ReadError):
        FIRST.loads(text[: data.draw(st.integers(0, len(text) - 1))])


def test_a_value_passes_through_the_migrations_after_its_version_and_no_others():
    assert THIRD.loads(FIRST.dumps({"a": 1, "b": 2}))["total"] == 3
    assert THIRD.loads(Format(dict).dumps({"sum": 4}))["total"] == 4
    assert THIRD.loads(THIRD.dumps({"total": 5}))["total"] == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (THIRD.dumps({"a": 1}), "newer"),
        ('{"version":2}', "newer"),
        (FIRST.dumps({"a": 1}).replace('"a":1', '"a":2'), "damaged"),
        ('{"version":2,"a":' + "[" * 50 + "]" * 50 + "}", "damaged"),
    ],
)
def test_a_later_version_is_told_from_damage(text, cause):
    with pytest.raises(ReadError) as refused:
        FIRST.loads(text)
    assert refused.value.cause == cause
