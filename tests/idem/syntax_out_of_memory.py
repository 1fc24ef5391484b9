# needs: full
# However little memory is left, compiling gives its result or a MemoryError.
import gc

SOURCES = (
    "import a.b as c\nclass A(B, k=-1):\n  def f(s, *, t: T = (1, 'é')): return f'{s=:>{t}} and text'\n",
    "from __future__ import annotations\nmatch x:\n  case [-1 + 2j, {'k': A(b=c)}]: y: 'T' = t'{c}' t'd'\n",
    "x = [1, 2\ny = 3\n",
)


def outcome(source):
    try:
        compile(source, "<text>", "exec")
        return "compiled"
    except SyntaxError:
        return "SyntaxError"
    except MemoryError:
        return None


def with_growing_room(source):
    gc.collect()
    ballast = None
    while gc.mem_free() > 300:
        ballast = ballast, gc.mem_free() > 40000 and bytes(gc.mem_free() // 4)
    refusals = 0
    while not (result := outcome(source)):
        ballast = ballast[0]
        refusals = 1
    return refusals, result


for source in SOURCES:
    print(*with_growing_room(source))
