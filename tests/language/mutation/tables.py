# Dicts and sets that change during a lookup or a release.
class Key:
    armed = False

    def __hash__(self):
        return 1

    def __eq__(self, other):
        if Key.armed:
            Key.armed = False
            table.clear()
            table.update(refill)
        return False


class Parting:
    def __del__(self):
        table.clear()


refill = dict.fromkeys(range(2, 12))
for kind, actions in (
    (dict.fromkeys, (lambda: Key() in table, lambda: table.setdefault(Key()), lambda: table.pop(Key(), 0))),
    (set, (lambda: Key() in table, lambda: table.add(Key()), lambda: table.discard(Key()))),
):
    for action in actions:
        table = kind([Key(), Key()])
        Key.armed = True
        print(action(), len(table))

table = {1: Parting(), 2: Parting()}
table[1] = 0
print(table)
table = [Parting(), 1, Parting(), 2]
table[:3] = "ab"
print(table)
