# needs: full
for text in ("\u041f\u0440\u0438\u0432\u0435\u0442 \u043c\u0438\u0420",
             "\u039f\u0394\u039f\u03a3 \u03a3 \u0391\u03a3'\u0391", "\u0130\u0131\u017f\u1e9e",
             "\u01c6 \u01c5 \u01f1", "\ufb01n \u0149 \u0390", "\u1f80 \u1f88 \u1fb3 \u1fb7", "\u2167\u24d0",
             "\u4e2d\u6587", "\u0663\u0664", "e\u0301", "\u10d0\uab70", "Title Case", "_x1", "1x"):
    print(ascii([text.upper(), text.lower(), text.title(), text.capitalize(), text.swapcase(),
                 text.casefold()]))
    print([int(test(text)) for test in (str.isalpha, str.isalnum, str.isdecimal, str.isdigit, str.isnumeric,
                                        str.isupper, str.islower, str.istitle, str.isidentifier,
                                        str.isprintable, str.isascii)])
total = 0
for point in list(range(0x530)) + list(range(0x1e00, 0x2000)):
    c = chr(point)
    for mapped in c.upper() + c.lower() + c.title() + c.casefold():
        total = (total * 31 + ord(mapped)) % 1000003
    total += c.isalpha() + 2 * c.isupper() + 4 * c.islower() + 8 * c.isprintable() + 16 * c.isidentifier()
print(total)
