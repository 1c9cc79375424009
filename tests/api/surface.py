"""The public surface as lines of text. Run this to print what `surface.txt` should hold."""

import dataclasses
import inspect
import typing

import explorer


def surface():
    records = {}
    for name in explorer.__all__:
        thing = getattr(explorer, name)
        if inspect.isfunction(thing):
            yield name + _signature(thing)
        elif issubclass(thing, Exception):
            yield f"{name} < {thing.__base__.__name__}"
        else:
            if name in ("Construction", "Learner", "HypothesisClass"):
                yield name + _signature(thing)
            yield from _attributes(name, thing, records)


def _signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def _attributes(path, kind, records):
    names = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}
    names = sorted(name for name in names if not name.startswith("_"))
    yield f"{path}: {' '.join(names)}"
    records[kind] = path
    for name, hint in typing.get_type_hints(kind).items():
        for part in (hint, *typing.get_args(hint)):
            if name in names and dataclasses.is_dataclass(part) and part not in records:
                yield from _attributes(f"{path}.{name}", part, records)


if __name__ == "__main__":
    print(*surface(), sep="\n")
