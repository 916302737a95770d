"""Waiting for a system's indices at a table, the first time that they are needed."""

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import ProgressBar, Static
from textual.worker import get_current_worker

from tui_blackjack.counting.analysis_cache import analysis_for
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.engine.rules import Rules


class _Abandoned(Exception):
    pass


class AnalysisProgress(VerticalGroup):
    """Keys go on working meanwhile, and removing it stops the work."""

    DEFAULT_CSS = """
    AnalysisProgress { padding: 1 0; }
    """

    class Done(Message):
        pass

    def __init__(self, rules: Rules, system: System) -> None:
        super().__init__()
        self._rules, self._system = rules, system
        words = f"Working out {system.title} for this table. It is done only once."
        self._words = Static(words, markup=False)
        self._bar = ProgressBar(1, show_eta=False)

    def compose(self) -> ComposeResult:
        yield self._words
        yield self._bar

    def on_mount(self) -> None:
        self._analyse()

    @work(thread=True)
    def _analyse(self) -> None:
        def progress(done: float) -> None:
            if get_current_worker().is_cancelled:
                raise _Abandoned
            self.call_later(self._bar.update, progress=done)

        try:
            analysis_for(self._rules, self._system, progress)
        except _Abandoned:
            pass
        except BadInput as refusal:
            self.call_later(self._show_refusal, refusal)
        else:
            self.post_message(self.Done())

    def _show_refusal(self, refusal: BadInput) -> None:
        self._words.update(Content.styled(sentence(refusal), "$error"))
        self._bar.display = False
