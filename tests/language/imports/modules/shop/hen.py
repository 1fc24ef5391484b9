from . import egg

print("hen sees", egg.__name__)
