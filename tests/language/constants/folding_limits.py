# needs: full
def is_folded(expression):
    function = eval("lambda: " + expression)
    return function() is function()


for expression in ("'a' * 4096", "'a' * 4097", "(1,) * 256", "(1,) * 257", "((1,) * 16,) * 60",
                   "((1,) * 16,) * 61"):
    print(expression, is_folded(expression))
