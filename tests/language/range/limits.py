# needs: full
# Ranges at and beyond the limits of 32 bits.
top = 2**31
print(list(range(top - 3, top - 1)), list(range(top - 2, top + 1)), list(range(-top, top - 1, top - 1)))
print(list(range(top - 1, -top, -top)), list(reversed(range(-top, -top + 2))), list(range(0, 1, 2**70)))
huge = range(-(2**70), 2**70, 3)
print(huge[2**65], huge[-1], huge[5:2**64:7], 2 in huge, 3 in huge, bool(huge), next(reversed(huge)))
try:
    len(huge)
except OverflowError:
    print("OverflowError")
