# The cost of each job at ten times the size, over its cost at the smaller size: about 10 if it is linear.
import sys
import time

# Made beforehand, so that the smaller size gains nothing from the static ints.
KEYS = list(range(1000, 8000, 7))


def fill_dict(n):
    table = {}
    for i in range(n):
        table[KEYS[i]] = None
    for i in range(n):
        del table[KEYS[i]]


def fill_set(n):
    seen = set()
    for i in range(n):
        seen.add(KEYS[i])


def append(n):
    items = []
    for i in range(n):
        items.append(None)


def build_string(n):
    text = ""
    for i in range(n):
        text += "word "


def index_non_ascii(n):
    text = "a\u03a9" * (n // 2)
    for i in range(n):
        text[i * 37 % n]


def sort(n):
    sorted([i * 7919 % 251 for i in range(n)])


def intern_names(n):
    held = [sys.intern("name_%d" % i) for i in range(n * 7 // 10)]
    for name in held:
        sys.intern(name[:-1] + name[-1])


def cost(job, n):
    start = time.ticks_us()
    job(n)
    return time.ticks_diff(time.ticks_us(), start)


for job in (fill_dict, fill_set, append, build_string, index_non_ascii, sort, intern_names):
    print(job.__name__, "%.1f" % (cost(job, 1000) / cost(job, 100)))
