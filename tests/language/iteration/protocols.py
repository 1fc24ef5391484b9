# Iteration through __getitem__ and through a callable. An ended iterator stays ended.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        if index >= 3:
            raise IndexError
        return index * index


print(list(Squares()), list(reversed(Squares())), list(iter([0, 1, 2].pop, 0)))
print(list(iter(iter("ab").__next__, 0)))
items = [1]
forward, backward = iter(items), reversed(items)
print(list(forward), list(backward))
items.append(2)
print(list(forward), list(backward))
show(lambda: iter(1, 2))
show(lambda: list(iter([].pop, 0)))
