# needs: full
import weakref


class Value:
    pass


value = Value()
print(weakref.getweakrefcount(value))
reference = weakref.ref(value)
print(weakref.getweakrefcount(value))
