"""What site.toml says: the name that this copy of the game goes by, and where it keeps its saves."""

import re
from typing import NamedTuple

from game.site import sources
from game.site.sources import BuildError


class Identity(NamedTuple):
    name: str
    description: str
    storage: str

    @classmethod
    def read(cls) -> "Identity":
        fields = sources.toml_file(sources.ROOT / "site.toml")
        for key in fields.keys() - cls._fields:
            raise BuildError(f"site.toml: {key} is not one of {', '.join(cls._fields)}")
        for key in cls._fields:
            if not isinstance(fields.get(key), str) or not fields[key].strip():
                raise BuildError(f"site.toml: {key} must be some text in quotes")
        # A colon would put one copy's keys among another's.
        if not re.fullmatch(r"[A-Za-z0-9_-]+", fields["storage"]):
            raise BuildError("site.toml: storage may hold only letters, digits, - and _")
        return cls(**fields)

    @property
    def file_name(self) -> str:
        """The name without what some file system would refuse."""
        return "-".join(re.sub(r'[<>:"/\\|?*.]', " ", self.name).split()) or "game"
