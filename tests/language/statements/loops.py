def run():
    n = 0
    while (n := n + 1) < 6:
        if n == 2:
            continue
        print(n, end=" ")
    else:
        print("done")
    while True:
        n -= 1
        if n > 2:
            continue
        break
    else:
        print("never")
    while 0:
        print("never")
    else:
        print(n)
    for a, b in [(1, 2), (3, 4)]:
        for c in (a, b):
            if c == 3:
                break
        else:
            continue
        print("broke at", c)
        break
    slots = [0, 0]
    for slots[0], *slots[1:] in ["ab", "cde"]:
        print(slots)
    for unused in []:
        pass
    try:
        print(unused)
    except UnboundLocalError:
        print("never bound")


run()
