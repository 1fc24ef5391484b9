# needs: full
import weakref


class Node:
    pass


node = Node()
print(weakref.getweakrefcount(node), weakref.getweakrefs(node), weakref.getweakrefcount(1))
plain, called = weakref.ref(node), weakref.ref(node, print)
print(weakref.getweakrefcount(node), any(item is called for item in weakref.getweakrefs(node)))
del called
print(weakref.getweakrefs(node) == [plain], type(plain) is weakref.ReferenceType)
