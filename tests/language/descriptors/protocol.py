# Data descriptors come before the instance, and others after it.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Get:
    def __get__(self, instance, owner):
        return instance is None, owner.__name__


class Set:
    def __set__(self, instance, value):
        instance.__dict__["only_set"] = value * 2


class Data(Get, Set):
    pass


class Host:
    weak, only_set, strong = Get(), Set(), Data()


host = Host()
print(Host.weak, host.weak, type(host.only_set).__name__)
host.weak = host.only_set = 2
host.__dict__["strong"] = 0
print(host.weak, host.only_set, host.strong)
attempt(lambda: delattr(host, "strong"))
Get.__delete__ = lambda self, instance: print("deleted")
print(host.weak)
del host.weak
attempt(lambda: setattr(host, "weak", 1))


class Vanishing:
    def __get__(self, instance, owner):
        del owner.once
        return type(self).__name__


Host.once = Vanishing()
print(host.once, hasattr(host, "once"))
