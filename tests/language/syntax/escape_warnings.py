# needs: full
# An unknown escape keeps its backslash, and warns once a literal.
import sys


class Capture:
    def write(self, text):
        if "SyntaxWarning" in text:
            print(text.split("\n")[0])

    def flush(self):
        pass


real, sys.stderr = sys.stderr, Capture()
for source in r'"\d\w"', '"""\n\\q"""', r'b"\u1234"', r'"\777"', r'f"\{1}"', r'r"\d"':
    print(ascii(eval(compile(source, "<text>", "eval"))))
sys.stderr = real
