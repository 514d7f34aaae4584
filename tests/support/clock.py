"""A clock for budgets and portfolios that moves only when a test says so."""

from starcage_solvers.engines.budget import Budget


class Clock:
    def __init__(self, monkeypatch):
        self.now = 0.0
        monkeypatch.setattr(Budget, "clock", staticmethod(lambda: self.now))
        self._monkeypatch = monkeypatch

    def charge(self, owner, name, seconds):
        """From now on, each call of this function or method takes so long."""
        function = getattr(owner, name)

        def charged(*arguments):
            self.now += seconds
            return function(*arguments)

        self._monkeypatch.setattr(owner, name, charged)
