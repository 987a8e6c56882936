"""The work of a command does not grow with the game. `benchmarks/` times what this only counts."""

from sqlalchemy import Engine, event

from turnwright.events.envelope import Codec


def test_commands_read_as_many_events_in_a_late_year_as_in_an_early_one(tw, monkeypatch):
    opened, read_event, read_entry = [], Codec.event, Codec.entry
    monkeypatch.setattr(Codec, "event", lambda codec, body: opened.append(body) or read_event(codec, body))
    monkeypatch.setattr(
        Codec, "entry", lambda codec, record: opened.append(record) or read_entry(codec, record)
    )

    def events_read(year):
        counts = {}
        for command in (
            "show g Aurelia",
            "show g Aurelia --as Aurelia",
            f"show g Aurelia --at {year}-Q2",
            "show g --at 1001-Q2",
            "check g Aurelia -",
            "report g Aurelia",
            "status g",
            "log g --last 5",
            "run g",
        ):
            opened.clear()
            tw(command, "pass")
            counts[command.replace(str(year), "YEAR")] = len(opened)
        return counts

    tw.start()
    tw("run g --turns 12")
    early = events_read(1003)
    tw("run g --turns 47")
    assert events_read(1015) == early
    assert early["show g Aurelia"] <= 2


def test_status_makes_no_query_for_each_turn_that_a_power_has_missed(tw):
    def queries():
        made = []

        def note(connection, cursor, statement, *_):
            made.append(statement)

        event.listen(Engine, "before_cursor_execute", note)
        try:
            return [power["turns_missed"] for power in tw.json("status g")["powers"]], made
        finally:
            event.remove(Engine, "before_cursor_execute", note)

    tw.start()
    tw("run g --turns 2")
    missed, early = queries()
    tw("run g --turns 10")
    assert (missed, queries()) == ([2, 2], ([12, 12], early))
