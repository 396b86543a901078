"""One file for each area. Every public coroutine in one is a scene: it takes a `Stage` and makes shots."""

import importlib
import inspect
import pkgutil


def all_scenes():
    """By names such as `flut.lobby`."""
    found = {}
    for area in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{area.name}")
        for name, function in inspect.getmembers(module, inspect.iscoroutinefunction):
            if function.__module__ == module.__name__ and not name.startswith("_"):
                found[f"{area.name}.{name}"] = function
    return found
