"""The rules and the keys."""

from game.browser.dialogs.dialog import Dialog


class Help(Dialog):
    name = "help"

    def open(self) -> None:
        self.present()
