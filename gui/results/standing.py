"""Says why there are no results, or why those on display are not the whole, current answer."""

from PySide6.QtCore import SignalInstance

from gui.forms.messages import Remark
from gui.results.placeholder import Placeholder
from gui.session import Session


def _changes(session: Session) -> tuple[SignalInstance, ...]:
    return (session.analysis_changed, session.inputs_changed, session.running_changed)


class Absence(Placeholder):
    """Fills the pane until a candidate has results."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        for signal in _changes(session):
            signal.connect(self._reflect)
        session.progressed.connect(self._advance)
        self._reflect()

    def _reflect(self) -> None:
        session = self._session
        failures = session.analysis.run.failures if session.analysis and not session.stale else {}
        if session.running:
            self.wait("Running the analysis", "Each result appears as soon as it is ready.")
        elif reason := session.error or "\n".join(dict.fromkeys(failures.values())):
            self.fail("The analysis could not be run", reason)
        else:
            self.say("No results yet", "Choose the models or tests on the left, and press Run.")

    def _advance(self, done: float, _: str) -> None:
        self.advance(done)


class StandingBanner(Remark):
    def __init__(self, session: Session) -> None:
        super().__init__(role="caution")
        self._session = session
        for signal in _changes(session):
            signal.connect(self._reflect)

    def _reflect(self) -> None:
        session = self._session
        if session.error:
            earlier = "The results below are from the run before."
            self.say(f"The last run failed. {session.error} {earlier * session.stale}".strip(), "serious")
        elif session.stale:
            advice = (
                "New ones are on their way." if session.running else "Press Run to bring them up to date."
            )
            self.say(
                f"These results no longer match the settings, and cannot be exported. {advice}", "caution"
            )
        elif session.analysis and not session.running and not session.complete:
            self.say(
                "The run was stopped, so some candidates have no results. Press Run to finish it.", "info"
            )
        else:
            self.say("")
