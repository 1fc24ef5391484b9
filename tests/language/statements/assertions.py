def message():
    print("evaluated")
    return "why"


assert 1 < 2, message()
for test in (lambda: 0, lambda: []):
    try:
        assert test(), message()
    except AssertionError as error:
        print(error.args)
try:
    assert not __debug__
except AssertionError as error:
    print(error.args)
