"""Every function of the commands, by a name such as `history.mend.preview`."""

import pkgutil
from importlib import import_module

from turnwright import commands
from turnwright.commands.declaring import UseCase

_PREFIX = f"{commands.__name__}."

DEFINITIONS = {
    f"{module.name.removeprefix(_PREFIX)}.{name}": value
    for module in pkgutil.walk_packages(commands.__path__, _PREFIX)
    for name, value in vars(import_module(module.name)).items()
    if callable(value) and getattr(value, "__module__", None) == module.name
}
USE_CASES = {name: value for name, value in DEFINITIONS.items() if isinstance(value, UseCase)}
