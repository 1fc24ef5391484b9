from . import hen

print("egg sees", hen.__name__, hasattr(hen, "egg"))
