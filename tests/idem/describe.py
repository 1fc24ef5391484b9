# needs: interning
import gc
import sys

import idem

number = int("257")
text = "two words " + str(number)
for value in (256, number, None, "append", text, len):
    facts = idem.describe(value)
    print(facts["memory"], facts["address"] == id(value), facts["count"] is None, facts["interned"])
print(list(facts), idem.describe(number)["size"] == sys.getsizeof(number))
print(idem.describe(text)["count"] == sys.getrefcount(text))

before = idem.intern_stats()["used"]
sys.intern(text)
stats = idem.intern_stats()
print(list(stats), stats["used"] - before, stats["used"] <= stats["peak"] <= stats["capacity"])
print(idem.describe(text)["interned"])

stats = idem.heap_stats()
block = bytearray(1000)
print(list(stats), idem.heap_stats()["used"] - stats["used"] >= 1000, stats["largest_block"] <= stats["free"])
print(gc.mem_alloc() > 1000, gc.mem_free() < stats["free"], sys.implementation.name, sys.platform)
