import weakref


class Value:
    def __eq__(self, other):
        return True

    def __hash__(self):
        return 7


a, b = Value(), Value()
first, second = weakref.ref(a), weakref.ref(b)
print(first == second, hash(first), first.__callback__)
del a, b
print(first == second, first == first, hash(first))
try:
    hash(second)
except TypeError as error:
    print(error)

order = []
targets = [Value() for _ in range(12)]
references = [weakref.ref(targets[n % 12], lambda _, n=n: order.append(n)) for n in range(24)]
del references[14]
while targets:
    targets.pop()
print(order)
