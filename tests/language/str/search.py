for text in ("abcabc", "\xe9b\u03a9\xe9b\u03a9", ""):
    for part in ("b", text[:2], "", "zz"):
        print(text.find(part), text.rfind(part), text.count(part), part in text, text.find(part, 2),
              text.rfind(part, 0, -2), text.count(part, -3), text.find(part, 7), text.find(part, None, 1))
        print(text.startswith(part), text.endswith(part), text.startswith(part, 1), text.endswith(part, 0, 2))
        print(ascii([text.replace(part, "-"), text.replace(part, "", 1)]))
print("abc".startswith(("x", "ab")), "abc".endswith(()), "abc".index("c"))
print("a=b=c".partition("="), "a=b=c".rpartition("="), "a".partition("="), "a".rpartition("="))
print("aaa".replace("a", "bb", count=2), "aaaa".count("aa"))
