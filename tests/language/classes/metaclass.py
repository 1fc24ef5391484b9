# needs: full
# The order in which a metaclass is asked, and its say over the class.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Meta(type):
    @classmethod
    def __prepare__(mcs, name, bases, **named):
        print("prepare", name, named)
        return {"given": 1}

    def __new__(mcs, name, bases, namespace, **named):
        return super().__new__(mcs, name, bases, namespace)

    def __init__(cls, name, bases, namespace, **named):
        super().__init__(name, bases, namespace)
        cls.named = named

    def __call__(cls, *args):
        return "made", type(super().__call__(*args))

    def __len__(cls):
        return 7

    def __instancecheck__(cls, value):
        return value == 1

    @property
    def label(cls):
        return cls.__name__ * 2


class A(metaclass=Meta, size=2):
    pass


print(type(A), A.given, A.named, A(), len(A), A.label)
print(isinstance(1, A), isinstance(2, A), issubclass(A, A), type(type("B", (A,), {})))
attempt(lambda: type("C", (A, type("M", (type,), {})("D", (), {})), {}))
attempt(lambda: setattr(A, "label", 1))
