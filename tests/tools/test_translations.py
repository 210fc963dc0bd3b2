import json

from tools import translations

TEXTS = {"en": {"page.undo": "Undo", "page.redo": "Redo"}, "de": {"page.undo": "Rückgängig"}}


def test_it_counts_and_prints_what_a_catalogue_lacks(monkeypatch, capsys):
    monkeypatch.setattr(translations, "catalogues", lambda: TEXTS)
    translations.main([])
    assert capsys.readouterr().out == "de: 1 of 2 missing\n"
    translations.main(["de"])
    assert json.loads(capsys.readouterr().out) == {"page.redo": "Redo"}
