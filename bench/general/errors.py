# Context managers, and exceptions that are raised and caught.
class Busy(Exception):
    pass


class Bus:
    def __init__(self):
        self.depth = 0

    def __enter__(self):
        self.depth += 1
        return self

    def __exit__(self, kind, error, traceback):
        self.depth -= 1

    def read(self, address):
        if address % 4 == 0:
            raise Busy(address)
        return address & 0xFF


def bench():
    bus, names = Bus(), {1: "one", 2: "two"}
    total = 0
    for i in range(800):
        try:
            with bus as device:
                total += device.read(i)
            total += len(names[i % 3])
        except Busy:
            total += 1
        except KeyError:
            total += 2
    return total
