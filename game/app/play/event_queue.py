"""Tells every listener of every event, in order, even if a listener causes more."""

from collections import deque
from collections.abc import Callable

from game.app.play.events import Event


class EventQueue:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Event], object]] = []
        self._untold: deque[Event] = deque()
        self._telling = False

    def add(self, event: Event) -> None:
        self._untold.append(event)

    def tell(self) -> None:
        if self._telling:
            return  # a listener gave a command, whose events wait their turn
        self._telling = True
        try:
            while self._untold:
                event = self._untold.popleft()
                for listener in tuple(self.listeners):
                    listener(event)
        finally:
            self._telling = False
