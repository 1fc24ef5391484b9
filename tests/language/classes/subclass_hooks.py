# needs: full
# __init_subclass__, __set_name__ and __class_getitem__.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Field:
    def __set_name__(self, owner, name):
        print("named", owner.__name__, name)


class Base:
    def __init_subclass__(cls, tag=None, **rest):
        super().__init_subclass__(**rest)
        print("derived", cls.__name__, tag)

    def __class_getitem__(cls, item):
        return cls.__name__, item


class Child(Base, tag=1):
    first = Field()
    second = Field()


print(Child[1, 2])
attempt(lambda: type("X", (Base,), {}, unknown=1))
attempt(lambda: Field[0])
attempt(lambda: int[0])
