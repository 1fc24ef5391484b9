class Name(str):
    def shout(self):
        return self.upper()


class Shown:
    def __str__(self):
        return Name("shown")


for value in ("ab", "a", "", "\u20ac" * 40):
    name = Name(value)
    name.tag = 1
    print(name == value, hash(name) == hash(value), len(name), {value: 1}[name],
          name.shout() == value.upper())
    print({type(r).__name__ for r in (name[:], name + "", name * 1, name.strip(), str(name),
                                      "".join([name]))})
print(type(Name(Shown())).__name__, Name(Shown()), Name(b"x", "ascii"), repr(Name()), str(object=5))
