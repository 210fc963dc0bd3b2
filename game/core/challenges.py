"""What both interpreters need to know about a challenge's link."""


def is_from_friend(fragment: str) -> bool:
    """Whether it has more than a score to beat. If so, it stays in the address until Pyodide has read it."""
    return "beat=" in fragment and any(key in fragment for key in ("rival=", "from=", "undos="))
