# needs: host
def attempt(source):
    try:
        compile(source, "<test>", "exec")
        print("compiles")
    except SyntaxError as error:
        print(error.msg)


def numbered(template, count, separator="\n"):
    return separator.join(template % i for i in range(count))


for count in (255, 256):
    attempt("def f():\n" + numbered(" v%d = 0", count))
for count in (254, 255):
    attempt(numbered("v%d", count, ", ") + " = x")
for count in (64, 65):
    attempt("match x:\n case [" + numbered("v%d", count, ", ") + "]: pass")
for count in (4058, 4059):
    attempt("if x:\n" + " y = 1\n" * count)
for count in (32767, 32768):
    attempt(numbered("del v%d", count))
for count in (127, 128):
    attempt("def f():\n" + numbered(" a%d = 0", 128) + "\n def g():\n" + numbered("  b%d = 0", count) +
            "\n  def h():\n" + numbered("   a%d", 128) + "\n" + numbered("   b%d", count))
