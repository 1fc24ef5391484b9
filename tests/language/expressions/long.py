# needs: host
x = 1
items = ", ".join("x + %d" % i for i in range(300))
for template in ("[%s]", "(%s)", "{%s}", "(lambda *a: a)(%s)"):
    print(sum(eval(template % items)))
print(sum(eval("{%s}" % ", ".join("%d: x" % i for i in range(300))).values()))
print(len(eval("dict(%s)" % ", ".join("k%d=x" % i for i in range(300)))))
print(len(eval("f'%s'" % ("{x}-" * 300))), eval(" + ".join(["x"] * 1000)), eval("x" + ".real" * 500))
exec("if x == 0: pass\n" + "".join("elif x == %d: print('arm')\n" % i for i in range(500, 0, -1)))
exec("def f():\n" + " y = [i for i in 'ab']\n" * 300 + " return y\nprint(f())")
exec("def f(n):\n" + "".join(" v%d = n\n" % i for i in range(200)) + " del v150\n return v199, v150")
try:
    globals()["f"](1)
except UnboundLocalError as error:
    print(error)
namespace = {}
exec("".join("n%d = %d.5\n" % (i, i % 700) for i in range(1400)), namespace)
print(all(namespace["n%d" % i] is namespace["n%d" % (i + 700)] for i in range(700)))
