from typing import TypeVar

_T = TypeVar("_T")

def create_proxy(function: _T) -> _T: ...

class JsException(Exception):
    name: str
    message: str
