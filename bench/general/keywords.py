# Default values, keyword arguments, and a decorator that forwards them.
def scale(value, gain=2, offset=0, *, limit=1000):
    return min(value * gain + offset, limit)


def counted(function):
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs) + 1

    return wrapper


def bench():
    wrapped = counted(scale)
    total = 0
    for i in range(800):
        total += scale(i) + scale(i, offset=3) + scale(value=i, gain=3, limit=2000)
        total += wrapped(i, gain=1)
    return total
