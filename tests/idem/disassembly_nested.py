# needs: full
import dis
import sys


class Capture:
    text = ""

    def write(self, text):
        self.text += text


class Example:
    def method(self):
        try:
            return lambda: 2 * self
        except KeyError:
            pass


sys.stdout = capture = Capture()
dis.dis(Example().method)
sys.stdout = sys.__stdout__
for line in capture.text.splitlines():
    print(line.partition(" at 0x")[0])
