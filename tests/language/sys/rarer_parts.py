# needs: full
import sys
import time
import traceback

print(sys.float_info, 1 + sys.float_info.epsilon > 1, sys.float_info is sys.float_info)
sys.stdout.writelines(line + "\n" for line in "ab")
print(time.process_time() >= 0)


def fail():
    raise ValueError("deep")


for sys.tracebacklimit in 5, 1, 0, -1:
    try:
        fail()
    except ValueError:
        print(traceback.format_exc().count("  File "))
