# needs: full
# The bisect module.
import bisect


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


items = [1, 2, 2, 2, 5]
print([(bisect.bisect_left(items, x), bisect.bisect(items, x)) for x in range(7)])
print(bisect.bisect_right(items, 2, 0, 2), bisect.bisect_left(items, 2, lo=3))
print(bisect.bisect(a=range(99), x=7))
bisect.insort(items, 2.0)
bisect.insort_left(items, 5.0)
words = ["a", "ccc"]
bisect.insort_right(words, "bb", key=len)
print(items, words, bisect.bisect_left(words, 2, key=len), bisect.bisect([], 1, hi=None, key=None))
show(lambda: bisect.bisect(items, 1, -1))
show(lambda: bisect.bisect(items, "a"))
show(lambda: bisect.bisect(items, 9, 0, 99))
show(lambda: bisect.insort((1,), 2))
