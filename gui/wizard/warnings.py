"""What the Question page says of columns that would make the results wrong."""

from collections.abc import Callable
from functools import partial

from engine.suggestions.roles import Role
from engine.wording import listed, quoted
from gui.forms.messages import Banner
from gui.wizard.advice import Advice
from gui.wizard.draft import Draft


def giveaway_banners(draft: Draft, advice: Advice, review: Callable[[], object]) -> list[Banner]:
    """At most three, however many columns there are: those in doubt, those in use and those left out."""
    found = [name for note in advice.warnings if (name := note.column) and name not in advice.doubts]
    left_out = [name for name in found if advice.roles[name].role is not Role.PREDICTOR]
    used = [name for name in found if name not in left_out]
    outcome, banners = quoted(advice.answers.outcome or ""), []
    if doubts := advice.doubts:
        text = (
            f"{_names(doubts)} may give {outcome} away, which would make the results falsely good. "
            f"{'Was it' if len(doubts) == 1 else 'Were they'} measured before the outcome, and apart from it?"
        )
        answers: dict[str, Callable[[], object]] = {
            "No, leave out": partial(draft.use, doubts, False),
            "Yes, keep": partial(draft.use, doubts, True),
        }
        banners.append(Banner(text, "serious", answers))
    if used:
        text = f"With {_names(used)} among the predictors, the results may be falsely good."
        banners.append(Banner(text, "caution", {"Leave out": partial(draft.use, used, False)}))
    if left_out:
        verb = "is" if len(left_out) == 1 else "are"
        text = f"{_names(left_out)} would give {outcome} away and {verb} left out of the model."
        banners.append(Banner(text, "info", {"See why": review}))
    return banners


def unsettled_banners(advice: Advice, review: Callable[[], object]) -> list[Banner]:
    text = f"Some values in {_names(advice.unsettled)} may be typing slips or stand for missing."
    return [Banner(text, "caution", {"Review": review})] if advice.unsettled else []


def _names(names: list[str] | tuple[str, ...]) -> str:
    return listed([quoted(name) for name in names], most=5)
