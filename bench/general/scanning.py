# A tokeniser that goes through text a character at a time.
TEXT = "set gain_1 = 120; if (level >= 3500) { pump(7, off); } " * 6


def tokens(text):
    found = []
    i = 0
    while i < len(text):
        c = text[i]
        start = i
        i += 1
        if c.isalpha():
            while text[i].isalpha() or text[i] in "_0123456789":
                i += 1
        elif "0" <= c <= "9":
            while text[i].isdigit():
                i += 1
        if c != " ":
            found.append(text[start:i])
    return found


def bench():
    total = 0
    for _ in range(8):
        total += len(tokens(TEXT))
        shifted = ""
        for c in TEXT:
            shifted += chr(ord(c) ^ 1)
        total += len(shifted)
    return total
