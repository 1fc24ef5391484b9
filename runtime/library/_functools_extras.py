"""The method decorators of functools."""

from functools import partial, singledispatch, wraps

__name__ = "functools"


class partialmethod:
    def __init__(self, func: object, /, *args: object, **keywords: object) -> None:
        self.func, self.args, self.keywords = func, args, keywords

    def __get__(self, instance: object, owner: type | None = None) -> object:
        if instance is None and not isinstance(self.func, (classmethod, staticmethod)):
            return lambda this, /, *args, **keywords: self.__get__(this, owner)(*args, **keywords)
        bind = getattr(self.func, "__get__", None)
        bound = bind(instance, owner) if bind else partial(self.func, instance)
        return partial(bound, *self.args, **self.keywords)


class singledispatchmethod:
    def __init__(self, func: object) -> None:
        self.func, self.dispatcher = func, singledispatch(func)
        self.register = self.dispatcher.register

    def __get__(self, instance: object, owner: type | None = None) -> object:
        @wraps(self.func)
        def method(first: object, /, *args: object, **keywords: object) -> object:
            chosen = self.dispatcher.dispatch(first.__class__)
            return chosen.__get__(instance, owner)(first, *args, **keywords)

        method.register = self.register
        return method
