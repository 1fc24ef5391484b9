# needs: full
import cmath

points = [3 + 4j, -2, complex(-2, -0.0), 0.5j, -1.25 - 0.75j]
for name in "exp log log10 sqrt sin cos tan sinh cosh tanh phase".split():
    print(name, *[format(getattr(cmath, name)(point), ".10g") for point in points])
print(cmath.sqrt(-4), cmath.sqrt(0), cmath.polar(2j), cmath.rect(2, 0), f"{cmath.log(8, 2):.10g}")
print(cmath.isclose(1j, 1j + 1e-12), cmath.isclose(1, cmath.infj), cmath.isinf(cmath.infj), cmath.isnan(cmath.nanj))
for argument in 0, "1", None:
    try:
        cmath.log(argument)
    except (TypeError, ValueError) as error:
        print(type(error).__name__)
