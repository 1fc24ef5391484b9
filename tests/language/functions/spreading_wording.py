# needs: full
def show(*args, **named):
    pass


for attempt in (lambda: show(*1), lambda: show(1, *1), lambda: show(**1), lambda: show(a=1, **{"a": 2}),
                lambda: show(**{"a": 1}, a=2), lambda: show(**{1: 2}), lambda: print(**1)):
    try:
        attempt()
    except TypeError as error:
        print(error)
