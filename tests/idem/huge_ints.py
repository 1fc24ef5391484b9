# A result that could never fit the heap is refused at once, before any work.
for case in (lambda n: 3 ** n, lambda n: 2 ** n, lambda n: 1 << n):
    try:
        case(2 ** 31 - 1)
    except MemoryError:
        print("refused")
