import dis


def outer(step):
    def scale(value):
        return len(value) * 1000 + step
    return scale


dis.dis(outer(1))
dis.dis("x = a.b if a < 'text' else -a")
try:
    dis.dis(1)
except TypeError as error:
    print(error)
