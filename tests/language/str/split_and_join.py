for text in ("  a b\t\nc  ", "", "   ", "\xe9\xa0\u03a9\u2003z\x1f"):
    print(ascii([text.split(), text.split(None, 1), text.rsplit(None, 1), text.split(maxsplit=0)]))
    print(ascii([text.strip(), text.lstrip(), text.rstrip(), text.strip(" a\xe9")]))
for text in ("a,b,,c,", "", ",", "a,,,b"):
    print(text.split(","), text.split(",", 2), text.rsplit(",", 2), text.split(",,"), text.rsplit(sep=",,"))
lines = "a\nb\r\nc\rd\x0be\u2028\nf"
print(lines.splitlines(), ascii(lines.splitlines(True)), "".splitlines(), "\n".splitlines())
print("-".join("abc"), "".join([]), ", ".join(("x",)), ascii("\xe9".join(str(n) for n in range(3))))
