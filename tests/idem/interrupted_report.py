# needs: full
# A KeyboardInterrupt that arrives while an exception is printed ends the printing, and reaches the script.
import sys


class Interrupted:
    def write(self, text):
        print("write")
        raise KeyboardInterrupt


class Failing:
    def __del__(self):
        raise ValueError


group = ValueError()
for _ in range(9):
    group = ExceptionGroup("", [group] * 15)
try:
    sys.print_exception(group, Interrupted())
except KeyboardInterrupt:
    print("stopped")

usual, sys.stderr = sys.stderr, Interrupted()
try:
    Failing()
    for _ in range(10000):
        pass
except KeyboardInterrupt:
    print("stopped")
sys.stderr = usual
