# needs: host
# Each limit of the parser, at its edge and just past it; and what it refuses by name.
def attempt(source):
    try:
        compile(source, "<text>", "exec")
        print("accepted")
    except SyntaxError as error:
        print(error.msg)


for past in 0, 1:
    attempt("(" * (200 + past) + "x" + ")" * (200 + past))
    attempt("f'{" + "(" * (62 + past) + "x" + ")" * (62 + past) + "}'")
    attempt("if x:\n" + " " * (65534 + past) + "y")
    attempt("from " + "." * (255 + past) + " import x")
attempt("'\\N{SNOWMAN}'")
attempt(b"# coding: latin-1\nx = '\xe9'")
attempt(b"x = '\xe9'")

for opening in "-", "not ", "lambda: ", "x ** ":
    try:
        compile(opening * 100000 + "x", "<text>", "eval")
    except RecursionError:
        print("too deep")

try:
    exec("\n" * 70000 + "x = = 1")
except SyntaxError as error:
    print(error.lineno)
