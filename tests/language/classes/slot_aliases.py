# The descriptor of one slot, put under the name of another.
class Pair:
    __slots__ = ("left", "right")


class Other:
    __slots__ = ("right", "left")


pair = Pair()
pair.left, pair.right = 1, 2
Pair.left = Pair.right
for number in 3, 4:
    pair.left = number
    print(pair.left, pair.right, getattr(pair, "left"))

Pair.right = Other.right
for _ in range(2):
    try:
        pair.right
    except TypeError:
        print("does not apply")
