print("ab".center(5, "*"), "abc".center(6, "*"), "ab".ljust(4, "."), ascii("\xe9".rjust(3, "\u20ac")))
print("42".zfill(5), "-42".zfill(5), "+".zfill(3), "".zfill(2), "123".zfill(-1))
for text in ("hello wORLD it's", "\xe9T\xc9 \xdf\xff\xb5", "12", "\xb2\xbd", " \t", "", "A1", "\xaa"):
    print(ascii([text.upper(), text.lower()]))
    print(text.isalpha(), text.isdigit(), text.isalnum(), text.isspace(), text.isupper(), text.islower())
for text in ("it's", 'say "x"', "'\"", "\\\t\n\r\0\x7f", "\x80\xa0\xad\xe9", "\u03a9\u2028\ud800\U0001f600"):
    print(repr(text), ascii(text))
