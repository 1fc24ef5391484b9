# __new__ and __init__, and what object says about spare arguments.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Plain:
    pass


class Other:
    def __new__(cls, value):
        return value

    def __init__(self, value):
        print("never")


class PassesOn:
    def __new__(cls, *args):
        return super().__new__(cls, *args)

    def __init__(self, result=None):
        return result


class Init:
    def __init__(self, *args, **named):
        super().__init__(*args)
        self.named = named


attempt(lambda: Plain(1))
attempt(lambda: object(x=1))
attempt(lambda: Plain().__init__(1))
attempt(lambda: Other(5))
attempt(lambda: PassesOn(1))
attempt(lambda: Init(1))
attempt(lambda: Init(**dict.fromkeys("abcdefghij")).named)
attempt(lambda: object.__new__(list))
attempt(lambda: object.__new__(1))
attempt(lambda: type(iter([]))())
attempt(lambda: Plain()())
del PassesOn.__new__
Plain.__init__ = lambda self: 1
attempt(Plain)
