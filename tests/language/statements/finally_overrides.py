exec("""
def swallow():
    for i in range(3):
        try:
            raise KeyError
        finally:
            if i < 2:
                continue
            break
    try:
        return 1
    finally:
        return i
""")
print(globals()["swallow"]())
