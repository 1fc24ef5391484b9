# Cooperative calls, and the forms of super().
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class A:
    def walk(self):
        return "A"

    @classmethod
    def make(cls):
        return cls.__name__

    size = property(lambda self: 1)


class B(A):
    def walk(self):
        return "B" + super().walk()


class C(A):
    def walk(self):
        return "C" + super().walk()


class D(B, C):
    def walk(self):
        return super().walk(), super().size, __class__

    @classmethod
    def make(cls):
        return super().make()


print(D().walk(), D.make(), super(B, D()).walk(), super(B, D).walk(D()))
attempt(lambda: super(A, D()).walk)
