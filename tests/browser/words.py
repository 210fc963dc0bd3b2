"""The game's English by key, so that rewording a sentence breaks no browser test."""

import re

from game.catalogue import english
from game.text.language import Language

SAY = Language()
_ANY = "\0"


def sentence(key, **details):
    """A pattern that finds this sentence in a text. A detail that is not given may be anything."""
    text = english()[key]
    forms = [*text.values()] if isinstance(text, dict) else [text]
    unknown = dict.fromkeys(re.findall(r"\{(\w+)\}", "".join(forms)), _ANY)
    if isinstance(text, dict) and "count" not in details:
        said = [form.format(**unknown | details) for form in forms]
    else:
        said = [SAY(key, **unknown | details)]
    return re.compile("|".join(re.escape(each).replace(_ANY, ".+") for each in said))
