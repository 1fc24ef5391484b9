# needs: full
name, width = "world", 7
template = eval("t'hello {name!r:>{width}} and {1 + 1}{name=}'")
print(template, template.values, type(template).__name__)
print([part if isinstance(part, str) else part.expression for part in template])
print(eval("t'' + t'a' + t'b{width}'"), list(eval("t''")))
Template, Interpolation = type(template), type(template.interpolations[0])
print(Template("a", "b", Interpolation(1), Interpolation(2, "x", conversion="s")))
match template.interpolations[0]:
    case Interpolation(value, expression, conversion, spec):
        print(value, expression, conversion, spec)
for attempt in (lambda: template + "a", lambda: Template(1), lambda: Template(a=1),
                lambda: Interpolation(1, 2), lambda: Interpolation(1, "", "x")):
    try:
        attempt()
    except (TypeError, ValueError) as error:
        print(type(error).__name__)
