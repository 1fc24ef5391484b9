text = "a\xe9\u20ac\U0001f600z"
print(len(text), [ord(c) for c in text], ord(text[-2]), ascii([text[1:4], text[::-1], text[::2], text[4:1]]))
# Around the size at which a string gets an index, and around each of its entries.
for count in (21, 22, 31, 32, 33, 64, 65):
    long = "".join(chr(0x4e00 + n) for n in range(count))
    print(len(long), all(ord(long[n]) == 0x4e00 + n and long.find(long[n]) == n for n in range(count)),
          long[count - 1:] == long[-1], long.find("", count), len(long[1:count]))


def grow(piece):
    built = "\xe9" * 40
    for _ in range(60):
        built += piece
    built += built
    return len(built), ord(built[-1]), ord(built[99]), hash(built) == hash(("\xe9" * 40 + piece * 60) * 2)


print(grow("a"), grow("\u03a9b"))
print("ab" * 2, 2 * "ab", repr("ab" * -1), "a" < "b" < "\xe9" < "\uffff" < "\U00010000", "a" < "ab",
      "a" == b"a")
