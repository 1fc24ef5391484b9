def is_folded(expression):
    function = eval("lambda: " + expression)
    return function() is function()


for expression in (
    "2 ** 64", "2 ** 65", "2 ** -1", "1 << 127", "1 << 128", "(1 << 63) * (1 << 63)", "(1 << 64) * (1 << 63)",
    "'ab' * 20", "20 * b'ab'", "(1, 2) * 8",
    "'a b c'[1:]", "(300, 400)[0] + 1", "(-(1.5), not 0, ~300)", "(1, 2)[:1] + (3,)", "b'%d!' % 5",
):
    print(expression, is_folded(expression))
for expression in ("1 << -1", "'a' + 1", "()[0]", "-'a'", "0 ** -1"):
    function = eval("lambda: " + expression)
    try:
        function()
    except Exception as error:
        print(type(error).__name__)
