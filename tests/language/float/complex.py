# needs: full
# complex: construction, arithmetic with infinities, and text.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


class Point(complex):
    pass


class Gives:
    def __init__(self, value):
        self.value = value

    def __complex__(self):
        return self.value


inf = float("inf")
z = 3 - 4j
print(z + 1, 1 - z, z * z, z * 2, 2 * z, z / (1 + 2j), z / (2 + 1j), 25 / z, z / 2, -z, +z, abs(z), z ** 2, z ** -1)
print(format(z ** 0.5, ".6f"), format(2 ** 1j, ".6f"), format((-8) ** (1 / 3), ".6f"), 0j ** 0, 0j ** 2.5)
print(complex(inf, inf) * 1j, complex(inf, -inf) / (1 + 0j), z / complex(inf, inf), 1 / complex(inf, inf))
print(z.real, z.imag, z.conjugate(), z.__getnewargs__(), bool(0j), bool(z), complex(), complex(imag=2), -0j)
print(z == 3 - 4j, z != 3, 2 + 0j == 2, 2.0 ** 53 + 0j == 2 ** 53 + 1, hash(2 + 0j), hash(1j))
print(type(Point(1, 2)).__name__, type(complex(Point(1))).__name__, complex(Gives(z)), Point.from_number(2))
for text in ("1", "j", "-J", " ( 1e1-2_0j ) ", "1+j", "infj", "nan+nanj", "", "1+2", "1 +2j", "1j+1", "(1"):
    show(lambda: complex(text))
for spec in ("", ">12", ".2f", "+g", ",.1E", "010", "=10", "%"):
    show(lambda: format(1234.5 - 2j, spec))
show(lambda: z / 0, lambda: 0j ** -1, lambda: 0j ** 1j, lambda: 1e300j ** 9.5, lambda: z < z, lambda: z // 1)
show(lambda: abs(1.7e308 + 1.7e308j), lambda: complex([]), lambda: complex("1", 2), lambda: complex(1, "2"))
show(lambda: complex(Gives(1)), lambda: int(z), lambda: z + 10 ** 400)
