class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("released", self.name)

    def __iter__(self):
        return self

    def __next__(self):
        return 1

    def __lt__(self, other):
        return False


def run():
    for _ in Noisy("iterator"):
        break
    print("after break")
    try:
        [Noisy("operand"), 1 / 0]
    except ZeroDivisionError:
        print("in handler")
    try:
        raise KeyError(Noisy("exception"))
    except KeyError:
        print("handling")
    print("after handler")
    print(len([x.name for x in [Noisy("variable")]]))
    try:
        [1 / 0 for x in [Noisy("variable on error")]]
    except ZeroDivisionError:
        pass
    print("after comprehension")
    left = Noisy("left")
    print(left < Noisy("middle") < 0)
    try:
        for _ in Noisy("returning"):
            return
    finally:
        print("finally")


run()
