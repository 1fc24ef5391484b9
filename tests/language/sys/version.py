# needs: full
import sys
import time

info = sys.version_info
print(info.major, info.minor, info.releaselevel, info >= (3, 14), repr(info)[:34], len(info))
print(hex(sys.hexversion >> 16), sys.maxunicode, sys.__stdout__ is sys.stdout)
print(sys.stdout.encoding, sys.stdin.fileno(), sys.stderr.fileno(), sys.get_int_max_str_digits())
print(abs(time.monotonic_ns() / 1e9 - time.monotonic()) < 5, type(time.time_ns()))
sys.set_int_max_str_digits(0)
print(sys.get_int_max_str_digits())
for action in (lambda: sys.set_int_max_str_digits(5), lambda: sys.stdin.write("x"), sys.stdout.readline):
    try:
        action()
    except (ValueError, OSError) as error:
        print(error)
