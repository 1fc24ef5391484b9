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


items = [1]
forward, backward = iter(items), reversed(items)
print(list(forward), list(backward))
items.append(2)
print(list(forward), list(backward))
