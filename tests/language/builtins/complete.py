# needs: full
# Every built-in function and type exists.
import builtins

for name in """abs aiter all anext any ascii bin bool bytearray bytes callable chr classmethod compile complex
delattr dict dir divmod enumerate eval exec filter float format frozenset getattr globals hasattr hash hex id
input int isinstance issubclass iter len list locals map max memoryview min next object oct ord pow print
property range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip
__build_class__ __import__""".split():
    value = getattr(builtins, name)
    print(value.__name__, type(value).__name__, name in dir(builtins))
