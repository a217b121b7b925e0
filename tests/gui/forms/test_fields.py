import pytest
from PySide6.QtWidgets import QLabel

from gui.forms.check_list import CheckList
from gui.forms.fields import Choice, NumberField, named
from gui.forms.messages import Banner, Banners
from tests.gui.user import press, type_in

GENES = [f"gene {number}" for number in range(100)]


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    widget.show()
    return widget


@pytest.mark.parametrize(
    ("text", "value"), [("1.5", 1.5), ("1,5", 1.5), (" 5% ", 5), ("1,250", None), ("inf", None), ("", None)]
)
def test_a_number_is_read_whatever_the_decimal_mark_unless_it_is_ambiguous(qtbot, text, value):
    field = shown(qtbot, NumberField("Cut"))
    type_in(field, text)
    assert field.value == value


def test_a_long_choice_takes_a_typed_entry_and_drops_what_is_none(qtbot):
    choice = shown(qtbot, Choice("Outcome", named(GENES)))
    with qtbot.waitSignal(choice.chosen):
        type_in(choice.lineEdit(), "GENE 42")
    type_in(choice.lineEdit(), "nonsense")
    assert (choice.value, choice.currentText()) == ("gene 42", "gene 42")


def test_all_and_none_touch_only_what_the_search_shows(qtbot):
    names = shown(qtbot, CheckList("Predictors"))
    names.offer(dict(named(GENES)), ["gene 1"])
    type_in(names.search, "99")
    press(names, "All")
    assert names.ticked == ("gene 1", "gene 99")


def test_a_long_banner_is_wholly_in_view(qtbot):
    banners = Banners(tallest=150)
    qtbot.addWidget(banners)
    banners.show_banners([Banner("The file has no row of names. " * 8, "info")])
    banners.resize(900, banners.height())
    qtbot.wait(1)
    [words] = banners.findChildren(QLabel)
    assert words.heightForWidth(words.width()) <= words.height() < banners.height() < 150
