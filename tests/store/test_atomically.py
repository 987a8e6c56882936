"""Several uses of the store as one transaction."""

import pytest

from tests.store.support import records, stored
from turnwright.common.problems import Refusal


def test_all_is_kept_and_each_step_sees_the_one_before(store):
    with store.atomically() as whole:
        with whole.create("One") as log:
            log.append(records(1, 2))
        with whole.write("One") as log, whole.create("Two") as other:
            other.append(log.records())
        assert "Two" not in store.games()
    assert stored(store, "Two") == records(1, 2)


def test_a_failure_undoes_the_steps_that_had_ended(store):
    def make_one_twice():
        with store.atomically() as whole:
            for _ in range(2):
                with whole.create("One"):
                    pass

    with pytest.raises(Refusal, match="already"):
        make_one_twice()
    assert "One" not in store.games()


def test_a_refused_step_can_be_passed_over(store):
    with store.atomically() as whole:
        with whole.create("One") as log:
            log.append(records(1, 2))
        with pytest.raises(Refusal), whole.create("one"):
            pass
    assert stored(store, "One") == records(1, 2)
