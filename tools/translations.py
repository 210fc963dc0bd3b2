"""Lists the sentences that each catalogue lacks, and that its players therefore read in English."""

import argparse
import json

from game.catalogue import Catalogue
from game.cli.terminal import allow_any_text
from game.site.catalogues import catalogues


def missing(texts: dict[str, Catalogue], code: str) -> Catalogue:
    return {key: english for key, english in texts["en"].items() if key not in texts[code]}


def main(arguments: list[str] | None = None) -> None:
    texts = catalogues()
    parser = argparse.ArgumentParser(prog="python -m tools.translations", description=__doc__)
    parser.add_argument(
        "code", nargs="?", choices=list(texts), help="print that language's, ready to translate"
    )
    if code := parser.parse_args(arguments).code:
        print(json.dumps(missing(texts, code), ensure_ascii=False, indent=2))
    else:
        for code in sorted(texts.keys() - {"en"}):
            print(f"{code}: {len(missing(texts, code))} of {len(texts['en'])} missing")


if __name__ == "__main__":
    allow_any_text()
    main()
