class Flag:
    def __init__(self, truth):
        self.truth = truth

    def __bool__(self):
        print("T" if self.truth else "F", end="")
        return self.truth


def note(value):
    print(value, end=",")
    return value


def run(a, b, c):
    if a and b or not c:
        print("yes", end=" ")
    if not (a or b and c):
        print("no", end=" ")
    print((a and b and c).truth, (a or b or c).truth, 1 if a else 2 if b else 3)


for bits in range(8):
    run(Flag(bits & 1 > 0), Flag(bits & 2 > 0), Flag(bits & 4 > 0))


def chains(x):
    print(0 <= x < 3, note(0) < note(x) < note(2) != note(x), end=" ")
    if 0 <= x < 3 in (3, 4):
        print("inside", end=" ")
    if not 0 < note(x) < 3:
        print("outside", end=" ")
    print("none" if x is None else "set" if x not in {1, 2} else "member")


for x in (-1, 1, 3, float("nan")):
    chains(x)
