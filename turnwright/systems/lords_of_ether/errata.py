"""The rulings that have been corrected since a release, for the games that began under it."""

from importlib.resources import files

from turnwright.processors.errata import Errata

ERRATA = Errata(
    rulebook=files(__package__) / "rulebook.toml",
    superseded=files(__package__) / "superseded.toml",
    summary=(
        "From the next battle, a force fights in proportion to its price, however it is split into batches, "
        "and its power's advancement counts. Incompetent units and early clones fight worse, freighters are "
        "unarmed, fortifications stay put, and a ship keeps its damage. A batch drafts at least its own "
        "size. New wealth and members cost more, and all production grows dearer once there is plenty of it."
    ),
    keyed_by={("battle", "mobs"): "units"},
)
