# Iteration through __getitem__. An ended iterator stays ended.
class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        if index >= 3:
            raise IndexError
        return index * index


print(list(Squares()), list(reversed(Squares())))
items = [1]
forward, backward = iter(items), reversed(items)
print(list(forward), list(backward))
items.append(2)
print(list(forward), list(backward))
