# needs: full
def g(a, b, c, *, k):
    pass


def h(a, /, b=1):
    pass


for call in lambda: g(1, 2, 3, 4, k=1), lambda: h(a=1):
    try:
        call()
    except TypeError as error:
        print(error)
