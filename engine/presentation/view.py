"""How a figure, table or paragraph declares itself, so that the window and the exports find it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.analysis import Analysis, Request
from engine.presentation.content import Content

Requests = Callable[[Analysis], Sequence[Request[Any]]]


def _nothing(_: Analysis) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class View:
    """`name` is stable and names the exported file. `label` is what the user picks it by.

    `build` takes a few milliseconds, because a drag calls it for every frame. It cannot be called until
    `needs` are answered; it works without `wants` and says more with them. `controls` names the fields of
    `Choices` to offer beside it. A view that is not `per_candidate` shows all candidates at once. It has
    its own `sentence` where the tab's does not speak of it. The views of one `family` share a place in
    the window's row of views.
    """

    name: str
    label: str
    build: Callable[[Analysis], Content]
    applies: Callable[[Analysis], bool]
    per_candidate: bool = True
    follows_threshold: bool = False
    controls: tuple[str, ...] = ()
    needs: Requests = _nothing
    wants: Requests = _nothing
    sentence: Callable[[Analysis], str] | None = None
    family: str = ""


@dataclass(frozen=True)
class Tab:
    """Views on one subject, of which the window shows one at a time. `sentence` says what they show."""

    name: str
    label: str
    views: tuple[View, ...]
    sentence: Callable[[Analysis], str]

    def sentence_of(self, view: View, analysis: Analysis) -> str:
        ready = all(request in analysis.answers for request in view.needs(analysis))
        return (view.sentence if view.sentence and ready else self.sentence)(analysis)

    def views_of(self, analysis: Analysis) -> tuple[View, ...]:
        return tuple(view for view in self.views if view.applies(analysis))
