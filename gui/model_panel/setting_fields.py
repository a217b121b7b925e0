"""A field for each kind of setting that a model can declare."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.models import settings
from engine.models.base import Learner
from engine.models.catalogue import MODELS
from engine.study import SettingValue
from gui.forms.check_list import CheckList
from gui.forms.fields import Choice, NumberField

Field = tuple[QWidget, Callable[[], SettingValue]]


def setting_field(setting: settings.Setting, value: SettingValue) -> Field:
    """The widget, and a function that reads it. The model's declaration checks what was read."""
    if isinstance(setting, settings.Choice):
        choice = Choice(
            setting.label, [(text[:1].upper() + text[1:], option) for option, text in setting.options]
        )
        choice.show_value(value)
        return choice, lambda: choice.value
    if isinstance(setting, settings.Members):
        return _members(setting, str(value).split("+"))
    number = NumberField(setting.label, setting.automatic)
    number.show_value(None if value == settings.AUTOMATIC else float(value))
    return number, lambda: _typed(number, setting)


def _typed(field: NumberField, setting: settings.Number) -> SettingValue:
    if field.value is not None:
        return field.value
    return field.text().strip() or (settings.AUTOMATIC if setting.automatic else setting.default)


def _members(setting: settings.Members, chosen: list[str]) -> Field:
    members = CheckList(setting.label, all_or_none=False)
    # The chosen come first and in their order, so that an untouched list reads back as it was.
    names = dict.fromkeys([*chosen, *(name for name, model in MODELS.items() if isinstance(model, Learner))])
    members.offer({name: MODELS[name].title for name in names}, chosen)
    return members, lambda: "+".join(members.ticked)
