"""What the shipped standard library gains and loses beyond "whatever is imported".

Pyodide imports sockets, subprocesses, archives, logging and terminal colours at every start, for features
that the game never uses. Those modules are replaced by stand-ins, which import at no cost and raise if they
are used. A module that the game itself imports, or that such a module imports, is always shipped whole.
"""

LOADED_BY_NAME = [
    *(f"encodings.{name}" for name in ("ascii", "cp437", "cp850", "latin_1", "utf_8_sig")),
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_le", "_be")),
]
"""Needed at run time, though no import statement shows it."""

TOLERANT = ["asyncio", "pyodide", "traceback"]
"""The modules that the stand-ins were made for: importing one does not bring back the real modules."""

_ASYNCIO_UNUSED = "base_events graph protocols streams subprocess taskgroups threads transports"
_ASYNCIO_UNREACHED = "base_subprocess log selector_events sslproto staggered trsock"
_NO_COLOURS = """
class Plain(str):
    def __getattr__(self, name):
        return self
can_colorize = get_theme = lambda **keywords: Plain()
"""

# Each with whatever its importers read from it while they are being imported.
_STAND_INS = {
    "_colorize.py": _NO_COLOURS,
    **{f"asyncio/{name}.py": "" for name in _ASYNCIO_UNUSED.split()},
    "asyncio/runners.py": "run = __getattr__('run')\n__all__ = ('run',)",
    "asyncio/unix_events.py": (
        "from asyncio.events import _BaseDefaultEventLoopPolicy as _DefaultEventLoopPolicy\n"
        "__all__ = ('_DefaultEventLoopPolicy',)"
    ),
    "concurrent/futures/__init__.py": "",
    "html/entities.py": "",
    "logging/__init__.py": "DEBUG = 10",
    **dict.fromkeys(["signal.py", "socket.py", "subprocess.py", "tempfile.py"], ""),
    "shutil.py": "register_archive_format = register_unpack_format = lambda *arguments, **keywords: None",
    "zipfile/__init__.py": "",
}

OMITTED = [
    *(f"asyncio.{name}" for name in _ASYNCIO_UNREACHED.split()),
    *("bz2", "compression", "concurrent.futures", "locale", "lzma", "random", "selectors", "string"),
    *("_ssl", "ssl", "zipfile"),
]
"""Imported only by the modules that stand-ins replace."""

_LEFT_OUT = """
def attributes(module):
    def attribute(name):
        if name.startswith("__"):
            raise AttributeError(name)

        def left_out(*arguments, **keywords):
            raise ImportError(f"{module}.{name} is not shipped; import {module} in the game to ship it")

        return left_out

    return attribute
"""
_STAND_IN = "import _left_out\n__all__ = ()\n__getattr__ = _left_out.attributes(__name__)\n"


def stand_ins() -> dict[str, str]:
    """Source by path."""
    return {"_left_out.py": _LEFT_OUT} | {path: _STAND_IN + extra for path, extra in _STAND_INS.items()}
