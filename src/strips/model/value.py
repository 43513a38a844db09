"""The base of immutable values. `dataclasses` would do, but costs a third of the start-up time."""

from collections.abc import Callable
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

from strips.limits import Limits

T = TypeVar("T")

# How a thing was written down is no part of what it is.
NOT_COMPARED = ("origin", "spelling", "capitals", "warnings")


@dataclass_transform(frozen_default=True)
class Value:
    """Annotated attributes are the fields, in order. Values compare by type and fields, and pickle."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._fields += tuple(cls.__annotations__)
        type.__setattr__(cls, "__match_args__", cls._fields)

    def __init__(self, *values: Any, **named: Any) -> None:
        fields, names = self.__dict__, tuple(self._fields)
        for i in range(min(len(names), len(values))):
            fields[names[i]] = values[i]
        if named or len(values) != len(names):
            wrong = [name for name in named if name in fields or name not in self._fields]
            fields.update(named)
            wrong += [name for name in self._fields if not hasattr(self, name)]
            if wrong or len(values) > len(self._fields):
                raise TypeError(f"{type(self).__name__} takes {', '.join(self._fields)}, each once")

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**{name: getattr(self, name) for name in self._fields} | changes)

    def memo(self, derive: Callable[[Self], T]) -> T:
        """`derive(self)`, computed once for this value. It is neither compared, copied nor pickled."""
        memos = self.__dict__.setdefault("_memos", {})
        if derive not in memos:
            memos[derive] = derive(self)
        result: T = memos[derive]
        return result

    def memo_within(self, derive: Callable[[Self, Limits], T], limits: Limits) -> T:
        """`memo` for what can take long. It counts as no work, so that no count depends on who asked first."""
        memos = self.__dict__.setdefault("_memos", {})
        if derive not in memos:
            memos[derive] = derive(self, limits)
        result: T = memos[derive]
        return result

    def _key(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self._fields if name not in NOT_COMPARED])

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self._key() == other._key())

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in self._fields if name not in NOT_COMPARED)
        return f"{type(self).__name__}({', '.join(shown)})"

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), tuple([getattr(self, name) for name in self._fields])

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable; use replace()")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)
