# needs: full
# index and count of a range.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


numbers = range(10, 0, -2)
print(numbers.index(6), numbers.index(6.0), numbers.count(6), numbers.count(7), numbers.count(6.0))
print(range(2**70).index(2**69))
show(lambda: numbers.index(7))
show(lambda: numbers.index("a"))
