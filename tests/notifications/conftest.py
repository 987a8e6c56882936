from tests.scheduling.conftest import time, weekly

__all__ = ["time", "weekly"]
