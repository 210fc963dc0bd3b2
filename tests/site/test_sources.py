import pytest

from game.site import sources
from game.site.sources import BuildError


def test_hidden_files_are_not_listed_though_the_folder_may_be_hidden(tmp_path):
    folder = tmp_path / ".project"
    for name in ("b.css", "a.css", "._a.css", ".DS_Store", ".backup/a.css", "more/c.css"):
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).touch()
    assert sources.listed(folder, "**/*") == [folder / name for name in ("a.css", "b.css", "more/c.css")]


def test_a_file_saved_by_notepad_reads_like_a_clean_one(tmp_path):
    (tmp_path / "de.json").write_bytes('\ufeff{\r\n"undo": "Rückgängig"}'.encode())
    assert sources.json_file(tmp_path / "de.json") == {"undo": "Rückgängig"}


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (sources.text, None, "No such file"),
        (sources.text, "é".encode("cp1252"), "not UTF-8"),
        (sources.json_file, b'{\n"a": }', "line 2"),
        (sources.json_file, b"[]", "one object"),
        (sources.toml_file, b"\nname = x\n", "line 2"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(read, content, cause, tmp_path):
    if content is not None:
        (tmp_path / "mine").write_bytes(content)
    with pytest.raises(BuildError, match=f"mine.*{cause}"):
        read(tmp_path / "mine")


def test_what_runs_only_on_the_host_is_not_shipped():
    shipped = sources.shipped()
    assert {"game/rules/board.py", "game/text/locales/en.json"} <= set(shipped)
    assert [path for path in shipped if path.startswith(("game/cli", "game/site", "game/replays"))] == []
