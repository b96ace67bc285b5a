import pytest
import queens_workbench as qw


class Clock:
    """Each reading takes 100 ns, and a search five times as long for each further row."""

    now = 0

    def read(self):
        self.now += 100
        return self.now

    def search(self, n):
        self.now += 5**n


@pytest.fixture
def clock(monkeypatch):
    """Functions are timed by this, and not by the machine."""
    fake = Clock()
    monkeypatch.setattr(qw._calls, "perf_counter_ns", fake.read)
    return fake
