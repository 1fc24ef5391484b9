# needs: full
# The blanks before the closing quotes do not count towards the margin.
for text in "a\n   b\n ", "a\n   b\n     ", "a\n   ", "a\n \n  ", "  a\n\tb\n  ", "\n    a\n      b\n  \n    ":
    exec(f"def f():\n '''{text}'''")
    print(repr(f.__doc__))
