text = "".join(["ab", "cd"])
empty = ""
print([same is text for same in (text[:], str(text), text + empty, empty + text, text * 1, text.strip(),
                                 text.replace("x", "y"), "".join([text]), text.split(",")[0], f"{text}",
                                 text.center(2), format(text, "2"), text.partition("x")[0],
                                 "{}".format(text))])
print([short is chr(97) for short in (text[0], text[:1], " a ".strip(), "a b".split()[0])])
print([none is empty for none in (text * 0, text[9:], text.strip(text), text.replace(text, ""),
                                  b"".decode())])
data = text.encode()
print(data[:] is data, bytes(data) is data, data[:1] is data[0:1], data[9:] is bytes(), text.lower() is text)
