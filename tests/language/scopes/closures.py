def counter(start):
    def step():
        def deeper():
            nonlocal start
            start += 1
        deeper()
        return start
    return step


step = counter(5)
print(step(), step())
x = "global"


def shadowed():
    x = "function"

    class Inner:
        before = x

        def method(self):
            return x

    class Rebinding:
        before = x
        x = "class"
        seen = [x for _ in "a"]

        def method(self):
            return x

    class Changing:
        nonlocal x
        x = "changed"

    def declared():
        global x
        x += ""
        return lambda: x

    print(Inner.before, Inner().method(), Rebinding.before, Rebinding.seen, Rebinding().method())
    print(declared()())


shadowed()
