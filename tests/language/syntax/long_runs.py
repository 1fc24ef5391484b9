# needs: full
# A long flat run takes no more C stack than a short one.
names = {"a": 1, "s": "x"}
print(eval("+".join(["a"] * 1000), names))
print(eval(" and ".join(["a"] * 500), names), eval(" <= ".join(["a"] * 500), names))
print(eval("s" + ".upper().lower()[0]" * 150, names))
print(eval("0 if not a else " * 300 + "7", names))
print(len(eval("'ab' " * 2000)))
table = eval("[" + "(1, -2, 'x'), " * 1000 + "]")
print(len(table), table[-1])
del table
exec("if a == 0: r = 0\n" + "".join(f"elif a == {n}: r = {n}\n" for n in range(300, 0, -1)), names)
print(names["r"])
exec("a += 1; " * 500, names)
print(names["a"])
