"""Writes a site to a folder. A ledger there has the hash of each file that we wrote; no other is touched."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from game.site import sources
from game.site.sources import BuildError

_LEDGER = ".py2048-files"


def write(files: Mapping[str, bytes], folder: Path) -> None:
    """Replace an earlier build, or change nothing if a file of the user's is in the way."""
    earlier = _still_as_written(folder)
    for name, data in files.items():
        if name not in earlier and (folder / name).exists() and (folder / name).read_bytes() != data:
            raise BuildError(
                f"{folder / name} is in the way, and no build left it so; move it or use another folder"
            )
    folder.mkdir(parents=True, exist_ok=True)
    new = {name: sha256(data).hexdigest() for name, data in files.items()}
    # Listed before they are written, so that an interrupted build still knows its own files.
    _write_ledger(folder, [*earlier.items(), *new.items()])
    for name, data in files.items():
        _write_whole(folder, name, data)
    for name in earlier.keys() - new.keys():
        (folder / name).unlink()
        with suppress(OSError):
            (folder / name).parent.rmdir()
    _write_ledger(folder, new.items())


def _still_as_written(folder: Path) -> dict[str, str]:
    """The hash of each file that a build wrote and nobody has changed since, by name."""
    ledger, found = folder / _LEDGER, {}
    for line in sources.text(ledger).splitlines() if ledger.is_file() else []:
        name, _, written = line.partition("\t")
        path = folder / name
        if path.is_file() and folder.resolve() in path.resolve().parents:
            now = sha256(path.read_bytes()).hexdigest()
            # The first release's ledger has no hashes, but it was written after the files that it names.
            if now == written or (not written and path.stat().st_mtime_ns <= ledger.stat().st_mtime_ns):
                found[name] = now
    return found


def _write_ledger(folder: Path, hashes: Iterable[tuple[str, str]]) -> None:
    _write_whole(folder, _LEDGER, "".join(f"{name}\t{digest}\n" for name, digest in sorted(hashes)).encode())


def _write_whole(folder: Path, name: str, data: bytes) -> None:
    """Half a file would match no hash, and would pass for the user's."""
    unfinished = folder / f"{_LEDGER}.part"
    unfinished.write_bytes(data)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    unfinished.replace(folder / name)
