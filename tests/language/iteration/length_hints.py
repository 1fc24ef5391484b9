# needs: full
# Iterators know their type and how many items are left.
class Endless:
    def __getitem__(self, index):
        return index


for source in ([1, 2], (1, 2), {1: 2, 3: 4}, {1: 2, 3: 4}.items(), {1, 2}, range(2), range(2**70, 2**70 + 2)):
    for iterator in [iter(source)] + ([] if isinstance(source, set) else [reversed(source)]):
        next(iterator)
        print(type(iterator).__name__, iterator.__length_hint__(), len(list(iterator)))
        print(iterator.__length_hint__())
print(iter(Endless()).__length_hint__())
