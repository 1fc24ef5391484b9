# needs: full
def failing_line(source):
    try:
        exec(source, {})
    except Exception as error:
        traceback = error.__traceback__
        while traceback.tb_next:
            traceback = traceback.tb_next
        return traceback.tb_lineno


for source in (
    "x = 1\n" + "\n" * 1000 + "1 / 0",
    "x = 1;" * 200 + "x = 2\n1 / 0",
    "x = [1,\n 2,\n missing]",
    "x = (''\n .strip()\n .absent())",
    "x = int(\n 1,\n 2)",
    "for x in map(int, 'x'):" + "\n" * 300 + " pass",
    "x = 1\nwhile 1 / x:\n x = 0",
    "if 0:\n pass\nelif 1 / 0:\n pass",
    "def f():\n if 0: x = 1\n return (1 +\n x)\nf()",
    "@int\n@id\n@len\ndef f(): pass",
    "\nwith 1:\n pass",
):
    print(failing_line(source))
namespace = {}
exec("\n@(lambda f: f)\n\ndef f(): pass\ndef g(): pass", namespace)
print([namespace[name].__code__.co_firstlineno for name in "fg"])
