def leave(how):
    for i in range(2):
        try:
            try:
                if how == "break":
                    break
                if how == "continue":
                    continue
                if how == "return":
                    return [i]
                if how == "raise":
                    raise KeyError(i)
            finally:
                print("inner", i)
        finally:
            print("outer", i)
        print("after", i)
    else:
        print("else")
    return "end"


for how in ("none", "break", "continue", "return", "raise"):
    try:
        print(how, leave(how))
    except KeyError as error:
        print(how, repr(error))


def keeps_value():
    x = 1
    try:
        return x
    finally:
        x = 2


def inner_return_is_cancelled():
    try:
        return "first"
    finally:
        for _ in "a":
            try:
                try:
                    return "second"
                finally:
                    1 / 0
            except ZeroDivisionError:
                pass


def empty():
    try:
        pass
    except KeyError:
        print("never")
    else:
        print("else")
    finally:
        print("finally")


print(keeps_value(), inner_return_is_cancelled(), empty())
