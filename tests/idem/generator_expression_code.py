# needs: full
# The code of a generator expression does not check its iterator, so no other function may have it.
import types


def function(argument):
    pass


code = (item for item in ()).gi_code
for adopt in (lambda: types.FunctionType(code, {}), lambda: setattr(function, "__code__", code)):
    try:
        adopt()
    except NotImplementedError as error:
        print(error)
print(function(property()))
