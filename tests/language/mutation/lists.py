# Lists that change during a sort, a comparison, a repr or a subscript.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Meddler:
    def __eq__(self, other):
        items.clear()
        return other == 1

    def __lt__(self, other):
        items.append(0)
        return False

    def __index__(self):
        items.clear()
        return 1

    def __repr__(self):
        items.clear()
        return "M"


def assign():
    items[1:] = (items.clear() for _ in "a")


for action in (
    lambda: items.sort(), lambda: items.sort(key=lambda item: len(items)), lambda: 2 in items,
    lambda: items.remove(1), lambda: items.count(1), lambda: items == [2, 3], lambda: items < [2, 3],
    lambda: repr(items), lambda: items[Meddler()], lambda: items[: Meddler()], lambda: items * Meddler(),
    lambda: items.pop(Meddler()), lambda: items.insert(Meddler(), 1), assign,
):
    items = [Meddler(), Meddler()]
    show(action)
    print(len(items))
