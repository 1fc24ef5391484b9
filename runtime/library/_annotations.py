"""Reads annotations that name something which is not defined yet, as a class that mentions itself does."""

from _types import CellType, FunctionType, Union

__name__ = "annotationlib"


class ForwardRef:
    def __init__(self, name: str) -> None:
        self.__forward_arg__ = name

    def __repr__(self) -> str:
        return f"ForwardRef({self.__forward_arg__!r})"

    def __or__(self, other: object) -> object:
        return Union[self, other]

    def __ror__(self, other: object) -> object:
        return Union[other, self]

    def __getitem__(self, item: object) -> object:
        return self

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return ForwardRef(f"{self.__forward_arg__}.{name}")


def read_annotations(namespace: dict) -> dict:
    """The annotations in a class's namespace, with a ForwardRef for each undefined name."""
    annotate = namespace.get("__annotate_func__")
    while annotate:
        try:
            return annotate(1)
        except NameError as error:
            name = error.name or str(error).partition("'")[2].partition("'")[0]
            code, scope = annotate.__code__, annotate.__globals__
            cells = list(annotate.__closure__ or ())
            if not name or isinstance(scope.get(name), ForwardRef):
                raise
        stand_in = ForwardRef(name)
        if name in code.co_freevars:
            cells[code.co_freevars.index(name)] = CellType(stand_in)
        annotate = FunctionType(code, scope | {name: stand_in}, None, None, tuple(cells))
    return namespace.get("__annotations__") or namespace.get("__annotations_cache__") or {}
