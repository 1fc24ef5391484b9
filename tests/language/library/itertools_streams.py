# needs: full
# The itertools functions that work on streams.
import itertools as it


def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__)


def first(iterable, count=6):
    return list(it.islice(iterable, count))


print(first(it.count(1, 0.5)), first(it.cycle("ab")), first(it.cycle("")), first(it.repeat(1)))
print(list(it.repeat("a", 2)), list(it.accumulate([1, 2, 3])), list(it.accumulate([2, 3], max, initial=9)))
print(list(it.chain("ab", [], [1])), list(it.chain.from_iterable(["ab", "c"])), list(it.batched("abcde", 2)))
print(list(it.compress("abc", [1, 0, 1])), list(it.dropwhile(bool, [1, 0, 1])))
print(list(it.takewhile(bool, [1, 0, 1])))
print(list(it.filterfalse(None, [0, 1])), list(it.starmap(pow, [(2, 3)])), list(it.pairwise("abc")))
print(list(it.zip_longest("abc", [1], fillvalue=0)), list(it.zip_longest()))
source = iter(range(20))
print(list(it.islice(source, 1, 6, 3)), next(source), list(it.islice(source, 3, 3)), next(source))
print(list(it.islice(source, 6, None)), list(it.islice("ab", None)))
print([(key, "".join(group)) for key, group in it.groupby("aaBAbbc", str.lower)])
print([(key, list(group)) for key, group in list(it.groupby("aab"))], [key for key, _ in it.groupby("aabcc")])
left, right = it.tee(iter("abc"))
print(next(left), list(right), list(left), it.tee("a", 0))
fails(lambda: it.islice("a", -1))
fails(lambda: it.islice("a", 0, 1, 0))
fails(lambda: it.batched("a", 0))
fails(lambda: list(it.batched("abc", 2, strict=True)))
fails(lambda: it.tee("a", -1))
fails(lambda: list(it.chain([1], 2)))
fails(lambda: it.zip_longest("a", 1))
fails(lambda: list(it.zip_longest("a", map(int, "x"))))
fails(lambda: next(it.groupby("a", abs)))
fails(lambda: list(it.accumulate([1, "a"])))
fails(lambda: it.cycle())
print(it.chain, isinstance(it.count(), it.count), list(it.repeat(1, -1)), list(it.compress("abc", [1])))
fails(lambda: it.repeat(1, None))
