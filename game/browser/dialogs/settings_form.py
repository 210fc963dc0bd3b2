"""The settings form. Each field is named for its setting."""

from pyscript import window

from game.browser.dialogs.dialog import Dialog
from game.browser.platform.dom import boot, created, show


class SettingsForm(Dialog):
    name = "settings"

    def open(self) -> None:
        languages = self.element.querySelector("[name=language]")
        if languages.length == 1:
            languages.append(
                *(
                    created("option", name, value=code, lang=code)
                    for code, name in boot.languages.to_py().items()
                )
            )
        # Desktop browsers have the function too, but nothing to shake.
        show("vibration-setting", hasattr(window.navigator, "vibrate") and window.navigator.maxTouchPoints)
        for field in self.element.querySelectorAll("[name]"):
            value = self.session.saves.settings[field.name]
            if field.type == "checkbox":
                field.checked = value == "on"
            else:
                field.value = value
        self.present()

    def change(self) -> None:
        field = self.app.event.target
        value = ("on" if field.checked else "off") if field.type == "checkbox" else field.value
        self.session.saves.settings.choose(field.name, value)
        self.session.saves.save()
        self.app.render()
