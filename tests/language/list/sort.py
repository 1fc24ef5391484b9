# Sorting is stable, takes a key and a direction, and keeps every item when it fails.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


words = ["pear", "fig", "apple", "kiwi", "date", "yam"]
print(sorted(words), sorted(words, key=len), sorted(words, key=len, reverse=True))
print(sorted([2.5, -1.0, 0.5]), sorted([3, 1.5, True, 2**40]), sorted([(1, "b"), (1, "a"), (0, "z")]))
print(sorted([5, 5.0, 4, 4.0, 3, 3.0, 9], key=None), sorted([]), sorted("b"))
numbers = [i * 37 % 101 for i in range(101)]
print(sorted(numbers) == list(range(101)), sorted(numbers, key=lambda n: n % 3)[:9])
numbers[90] = "x"
show(numbers.sort)
print(len(numbers), sum(n for n in numbers if n != "x"))
show(lambda: words.sort(key=lambda word: 1 // (len(word) - 5)))
print(words)
show(lambda: sorted(words, len))
show(lambda: sorted(words, order=1))
