"""Which console errors fail a test."""

# Each of these is part of nearly every error, as is the empty string.
_USUAL_WORDS = ("uncaught error: ", "failed", "traceback", "exception")


def unexpected(errors, expected):
    """The errors that hold none of the `expected` texts, each of which must name a particular error."""
    assert not isinstance(expected, str), "expected_errors is a list of texts"
    for text in expected:
        vague = len(text.strip()) < 3 or any(text.lower() in words for words in _USUAL_WORDS)
        assert not vague, f"expecting {text!r} would hide every error; name the one that is meant"
    return [error for error in errors if not any(text in error for text in expected)]
