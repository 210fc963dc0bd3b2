from collections.abc import Callable
from typing import TypeVar

from js import Document, EventTarget, Window

_Handler = TypeVar("_Handler", bound=Callable[..., object])

document: Document
window: Window

def when(event_type: str, selector: str | EventTarget) -> Callable[[_Handler], _Handler]: ...
