from fields import attempt, text


def check(data):
    digits = text(data)
    for base in 0, 2, 10, 16, 36:
        whole = attempt(int, digits, base)
        if whole is not None and whole.bit_length() < 4000:
            assert int(str(whole)) == int(hex(whole), 16) == whole
            assert attempt(float, whole) in (None, float(str(whole)))
    for real in attempt(float, digits), attempt(float.fromhex, digits):
        if real is not None and real == real:
            assert float(repr(real)) == float("%.17g" % real) == float.fromhex(real.hex()) == real
            attempt(round, real, len(data) - 10)
    number = attempt(complex, digits)
    assert number is None or repr(complex(repr(number))) == repr(number)
    attempt(int, data)
    attempt(float, data)
    attempt(compile, digits, "number", "eval", refusals=(SyntaxError, ValueError, NotImplementedError))
