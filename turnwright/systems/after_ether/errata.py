"""The rulings that have been corrected since a release, for the games that began under it."""

from importlib.resources import files

from turnwright.processors.errata import Errata

ERRATA = Errata(
    rulebook=files(__package__) / "rulebook.toml",
    superseded=files(__package__) / "superseded.toml",
    summary=(
        "From the next battle, a design fights as its source describes it: in proportion to its cost, "
        "against only what it can hit, and not at all if unarmed. Fortifications stay put, every downgrade "
        "costs strength, an aptitude level counts for less than an upgrade, and a ship keeps its damage."
    ),
    keyed_by={("battle", "bonuses"): "upgrades", ("battle", "mobs"): "units", ("battle", "traits"): "traits"},
)
