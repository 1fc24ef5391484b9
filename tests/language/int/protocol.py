# needs: full
# The rarer methods of int, modular inverses and the limit on decimal text.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


class Power:
    def __pow__(self, exponent, modulus=None):
        return "pow", exponent, modulus

    def __rpow__(self, base, modulus=None):
        return "rpow", base, modulus


print(True.real, (5).imag, (5).numerator, (5).denominator, (5).conjugate(), (5).is_integer())
print((6).as_integer_ratio(), (6).__getnewargs__(), (6).__trunc__(), (6).__floor__(), (6).__ceil__())
print((2).__pow__(5, 7), (2).__rpow__(5, 7), (2).__pow__(5), (2).__pow__(5.0, 7))
print(pow(Power(), 2, 3), pow(2, Power(), 3))
print(pow(3, -1, 7), pow(3, -2, -7), pow(10 ** 20, -1, 2 ** 89 - 1), pow(4, -1, 1))
show(lambda: pow(2, -1, 4), lambda: pow(1j, 2, 3))
print(int("\u2003\u0661\u0662\xa0"), float("\uff11.5"))
print(len(str(10 ** 4300 - 1)), int("1" * 4300) % 1000, int("f" * 5000, 16).bit_length())
for case in (lambda: str(10 ** 4300), lambda: str(10 ** 5000), lambda: int("1" * 4301)):
    try:
        case()
    except ValueError as error:
        print(str(error).split(";")[0])
for spec in (".2d", "z", "+c", "#c", ",x"):
    show(lambda: format(2 ** 30, spec))
