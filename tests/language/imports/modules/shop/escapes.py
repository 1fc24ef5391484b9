from .. import anything

print(anything)
