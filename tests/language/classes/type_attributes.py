# needs: full
# Reading and changing what a class knows about itself.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class A:
    "Text."
    value = 1

    class Inner:
        pass


class B(A):
    pass


print(A.__doc__, B.__doc__, B().__doc__, A.Inner, A.Inner.__qualname__, int.__module__, type)
print(type(A.__dict__).__name__, "value" in A.__dict__, "value" in B.__dict__)
print([name for name in dir(B()) if name[0] != "_"], "__add__" in dir(1), "append" in vars(list))
A.__name__, A.__qualname__, A.__module__ = "N", "Q", "m"
print(A, A.__name__, repr(A())[:14])
attempt(lambda: setattr(A, "__name__", 1))
attempt(lambda: setattr(int, "x", 1))
attempt(lambda: delattr(B, "value"))
attempt(lambda: B.missing)
item = B()
item.own = 2
item.__class__ = A.Inner
print(type(item), item.own, hasattr(item, "value"))
attempt(lambda: setattr(item, "__class__", int))
attempt(lambda: setattr(item, "__class__", 1))
attempt(lambda: setattr(item, "__class__", type("L", (list,), {})))
B.__abstractmethods__ = {"run", "stop"}
attempt(B)
B.__abstractmethods__ = ()
print(B().value)
