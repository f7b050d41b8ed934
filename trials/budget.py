"""The spending cap that the trials of one run share, and the switch that stops them."""

import threading

from basics.errors import GoldsmithError


class TrialEnded(GoldsmithError):
    """Cuts a trial short. `ended` is a key of `trials.results.ENDINGS`."""

    def __init__(self, ended: str, detail: str) -> None:
        super().__init__(ended, detail)
        self.ended, self.detail = ended, detail

    def __str__(self) -> str:
        return self.detail


class Budget:
    """Checked before each call to a model, so a run can pass its cap by the calls that are under way, and no more."""

    def __init__(self, dollars: float | None = None, spent: float = 0.0, stopped: str = "") -> None:
        self.dollars, self.spent = dollars, spent
        self._lock, self._stopped, self._reason = threading.Lock(), threading.Event(), ""
        if stopped:
            self.stop(stopped)

    def __reduce__(self) -> tuple[type["Budget"], tuple[float | None, float, str]]:
        return Budget, (self.dollars, self.spent, self._reason)

    def spend(self, dollars: float) -> None:
        with self._lock:
            self.spent += dollars

    def stop(self, reason: str) -> None:
        self._reason = self._reason or reason
        self._stopped.set()

    def check(self) -> None:
        if self._stopped.is_set():
            raise TrialEnded("stopped", self._reason)
        if self.dollars is not None and self.spent >= self.dollars:
            raise TrialEnded("spending_cap", f"${self.spent:.4f} is spent, and the cap is ${self.dollars:g}.")

    def wait(self, seconds: float) -> None:
        """Sleep, but no longer once the run is stopped."""
        self._stopped.wait(seconds)
