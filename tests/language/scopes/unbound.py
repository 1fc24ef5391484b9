def branch(flag):
    if flag:
        x = 1
    return x


def deleted_in_loop(flag):
    x = 1
    for _ in "ab":
        y = x
        if not flag:
            del x
    return y


def in_handler(flag):
    try:
        x = 1 / flag
    except ZeroDivisionError:
        pass
    return x


def deleted_in_finally(flag):
    x = 1
    try:
        pass
    finally:
        if not flag:
            del x
    return x


def short_circuit(flag):
    flag and (x := 1)
    x += 1
    return x


def deleted_twice(flag):
    x = 1
    if not flag:
        del x
    del x


for function in (branch, deleted_in_loop, in_handler, deleted_in_finally, short_circuit, deleted_twice):
    try:
        print(function(1), end=" ")
        function(0)
    except UnboundLocalError:
        print("unbound")
