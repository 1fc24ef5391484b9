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


class Init:
    def __init__(self, *args, **named):
        super().__init__(*args)
        self.named = named


attempt(lambda: Plain(1))
attempt(lambda: object(x=1))
attempt(lambda: Other(5))
attempt(lambda: Init(**dict.fromkeys("abcdefghij")).named)
attempt(lambda: type(iter([]))())
attempt(lambda: Plain()())
Plain.__init__ = lambda self: 1
attempt(Plain)
