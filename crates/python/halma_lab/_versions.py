"""A fingerprint of a callable, so that its stored games are reused only while it stays the same."""

import hashlib
import io
import marshal
import pickle
import secrets
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ._native import Game, Position


def version_of(player: object) -> str:
    """Its attribute `version`, or else a digest of its code and of all the state that the code can reach.

    What cannot be described gets a version that matches no other.
    """
    if (given := getattr(player, "version", None)) is not None:
        return str(given)
    described = io.BytesIO()
    try:
        _Describer(described).dump(player)
    except Exception:  # noqa: BLE001 (pickling runs the callable's own code, which may raise anything)
        return secrets.token_hex(16)
    return hashlib.sha256(described.getvalue()).hexdigest()[:32]


class _Describer(pickle.Pickler):
    """Pickles the user's functions and classes by their content, where pickle would store only their names."""

    def reducer_override(self, value: Any) -> Any:
        # The content is given as state, which pickle allows to refer back to its owner.
        if isinstance(value, ModuleType):
            return list, (), [value.__name__, {} if _is_installed(value.__name__) else _members(value)]
        if isinstance(value, FunctionType) and not _is_installed(value.__module__):
            names = {name for code in _codes(value.__code__) for name in code.co_names}
            used = {name: value.__globals__[name] for name in sorted(names & value.__globals__.keys())}
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            return list, (), [value.__code__, value.__defaults__, value.__kwdefaults__, cells, used]
        if isinstance(value, FunctionType) and "<" in value.__qualname__:
            return list, (), [value.__code__, [cell.cell_contents for cell in value.__closure__ or ()]]
        if isinstance(value, type) and not _is_installed(value.__module__):
            return list, (), [value.__bases__, _members(value)]
        if isinstance(value, CodeType):
            return list, (), [marshal.dumps((value.co_code, value.co_names), 2), value.co_consts]
        if isinstance(value, staticmethod | classmethod):
            return list, (), [value.__func__]
        if isinstance(value, property):
            return list, (), [value.fget]
        if isinstance(value, Game | Position):
            return list, (), [repr(value)]
        return NotImplemented


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _members(owner: object) -> dict[str, Any]:
    return {name: value for name, value in vars(owner).items() if name == "__call__" or not name.startswith("__")}


def _is_installed(module: str | None) -> bool:
    """Whether a module belongs to Python or to an installed package, and so is known by its name."""
    file = getattr(sys.modules.get(module or ""), "__file__", None) or ""
    return (module or "").partition(".")[0] in {*sys.stdlib_module_names, "halma_lab"} or "-packages" in file
