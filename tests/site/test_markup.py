import gzip
import re
import struct
from html import unescape
from pathlib import Path

import pytest

from game.site import markup, sources
from game.site.assets import Asset, Assets, late_files
from game.site.bundling import BOOT
from game.site.catalogues import catalogues, early_words
from game.site.identity import Identity
from game.site.sources import BuildError

ASSETS = Assets({"game.pack": Asset("a", b"game" * 99)}, {"interpreter.js": Asset("b", b"")}, {}, {})


@pytest.fixture
def edit(monkeypatch):
    """Has the build read a source as if it had been edited."""

    def replace(name, old, new):
        real = sources.text
        monkeypatch.setattr(
            sources, "text", lambda path: real(path).replace(old, new, 1) if path.name == name else real(path)
        )

    return replace


@pytest.mark.parametrize(
    ("name", "old", "new", "error"),
    [
        ("index.html", "${config}", "${konfig}", r"index.html: \${konfig} is not one of"),
        ("index.html", "${config}", "{config}", r"has the marker \${config}"),
        ("index.html", "${config}", "${config} $5", r"index.html: .* line \d+.* write \$\$"),
        ("pyscript.toml", "plugins =", "plugin =", "pyscript.toml needs"),
        ("pyscript.toml", "plugins =", 'packages = ["numpy"]\nplugins =', "pyscript.toml: remove packages"),
        ("pyscript.toml", "plugins =", 'files = {"a.py" = ""}\nplugins =', "pyscript.toml: remove files"),
        ("site.toml", "\nname =", "\ntitle =", "site.toml: title is not one of name"),
        ("site.toml", "\nname =", "\nname = 2048 #", "site.toml: name must be some text in quotes"),
        ("site.toml", '\nstorage = "', '\nstorage = "a:', "site.toml: storage may hold only"),
        ("es.json", '"language"', '"idioma"', 'es.json needs "language"'),
    ],
)
def test_a_mistake_in_a_source_fails_the_build_by_name(edit, name, old, new, error):
    edit(name, old, new)
    with pytest.raises(BuildError, match=error):
        markup.hosted(ASSETS)


def test_a_stylesheet_is_parsed_so_that_strings_survive_and_mistakes_do_not(tmp_path, monkeypatch):
    (tmp_path / "styles").mkdir()
    (tmp_path / "package.json").write_text(sources.text(sources.ROOT / "package.json"))
    monkeypatch.setenv("GAME2048_CACHE", str(sources.cache_folder()))
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    Path(tmp_path, "styles/mine.css").write_text('/* gone */ p::after { content: "/* kept */" }')
    assert markup.stylesheet().strip() == 'p:after{content:"/* kept */"}'
    Path(tmp_path, "styles/mine.css").write_text("p { color: red }\nh1 { color: blue")
    with pytest.raises(BuildError, match=r"styles/mine\.css, line 2"):
        markup.stylesheet()


def test_the_builds_id_follows_its_sources_and_not_the_hosts_zlib(monkeypatch, edit):
    html, build_id = markup.hosted(ASSETS)
    monkeypatch.setattr(markup, "gzipped", lambda data: gzip.compress(data, 0))
    other_html, same_id = markup.hosted(ASSETS)
    assert same_id == build_id and other_html != html
    edit("index.html", "</body>", "<p>New</p></body>")
    assert markup.hosted(ASSETS)[1] != build_id


def test_a_name_stays_text_and_makes_a_safe_file_name(edit):
    edit("site.toml", "\nname =", "\nname = '</script> $a: \"b\"' #")
    html, _ = markup.hosted(ASSETS)
    assert "<title>&lt;/script&gt; $a: &quot;b&quot;</title>" in html and "</script> $a" not in html
    assert Identity.read().file_name == "script-$a-b"


def test_the_page_holds_every_word_that_the_boot_scripts_say_and_few_others():
    causes = re.search(r"@typedef \{(.*)\} Cause", sources.text(BOOT / "attempt.js"))[1]
    said = {f"load.{cause}" for cause in re.findall(r"\w+", causes) if cause != "update"}
    said |= set(re.findall(r'"(load\.\w+)"', "".join(map(sources.text, sources.listed(BOOT)))))
    keys, words = early_words(catalogues())
    assert {"load.crash", "page.undo", *said} <= set(keys) and all(words["en"])
    assert len(keys) < len(catalogues()["en"]) / 3


def test_late_files_go_by_their_file_names(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "PACKAGE", tmp_path)
    for name in ("coach/a.bin", "coach/small/b.bin", "coach/._a.bin", "app/c.late.json", "app/d.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert late_files().keys() == {"a.bin", "b.bin", "c.late.json"}
    (tmp_path / "coach/small/a.bin").touch()
    with pytest.raises(BuildError, match=r"both named a\.bin"):
        late_files()


@pytest.mark.parametrize("ending", ["", "/", "/index.html"])
def test_a_link_in_a_chat_has_a_title_and_an_image(ending):
    html, _ = markup.hosted(ASSETS, f"https://example.org/2048{ending}")
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="(.*?)">', html))
    assert unescape(tags["title"]) == Identity.read().name and tags["description"]
    assert tags["image"] == "https://example.org/2048/preview.png"
    assert struct.unpack_from(">II", (sources.HERE / "static/preview.png").read_bytes(), 16) == (1200, 630)
