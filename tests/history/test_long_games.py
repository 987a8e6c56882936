"""The work of a command does not grow with the game. `benchmarks/` times what this only counts."""

from turnwright.events.envelope import Codec


def test_commands_read_as_many_events_in_a_late_year_as_in_an_early_one(tw, monkeypatch):
    opened, event, entry = [], Codec.event, Codec.entry
    monkeypatch.setattr(Codec, "event", lambda codec, body: opened.append(body) or event(codec, body))
    monkeypatch.setattr(Codec, "entry", lambda codec, record: opened.append(record) or entry(codec, record))

    def events_read(year):
        counts = {}
        for command in (
            "show g Aurelia",
            "show g Aurelia --as Aurelia",
            f"show g Aurelia --at {year}-Q2",
            "show g --at 1001-Q2",
            "check g Aurelia -",
            "report g Aurelia",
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
