/* How soon an abort lands, whatever a script is doing, and what it leaves behind. */
#include "api.h"
#include "hal.h"

/* Each works long, or for ever, in a different part of the runtime. The promise leaves out freeing, so large
 * results are kept. */
static const char *const long_scripts[] = {
    "while True: pass",
    "def f(n): return n and f(n - 1) + f(n - 1)\nf(60)",
    "class A:\n    def __del__(self):\n        while True: pass\nA()",
    "min(range(1 << 40))",
    "sum(n for n in range(1 << 40))",
    "0.5 in range(1 << 40)",
    "a = list(bytes(range(251)) * 20)\na.sort()",
    "a = list(bytes(range(251)) * 4)\nb = sorted(a)", /* an abort frees the copy */
    "a = [0] * 6000\nb = a[:]\na.count(1), a == b",
    "a = [0] * 5000\nb = a * 2",
    "a = [0] * 5000\nb = a + a",
    "a = [0] * 6000\nb = tuple(a)\nhash(b), 1 in b",
    "a = [0] * 15000\na.reverse(), a.insert(0, a.pop(0))",
    "a = (0,) * 5000\nb = repr(a)",
    "a = dict.fromkeys(range(250))\nb = a.copy(), set(a)",
    "7 ** 30000",
    "pow(3, 1 << 20000, (1 << 4000) + 1)",
    "a = 1 << 12000\nint(str(a * 3)) // (a >> 6000)",
    "a = 'a' * 20000\na.find('a' * 5000 + 'b')",
    "a = 'a' * 12000\na.replace('a', 'b'), a.upper(), a.split('b'), a.encode(), a.strip('a')",
    "a = '\\xe9' * 8000\nrepr(a), hash(a + 'x')",
    "a = bytearray(20000)\nb'\\1' in a, a[1:], bytes(a) == a",
    "repr(1e308), float('1e-320'), '%.300f' % 1e300",
    "compile('x = [1, 2, f(a + b)]\\n' * 60, '', 'exec')",
    "print('x' * 20000)",
};

/* Single passes over objects about as large as an instance of 128 KB can work on. These need the full
 * profile. */
static const struct {
    const char *setup, *work;
} large_passes[] = {
    { "a = [0] * 28000", "a.insert(0, a.pop(0))\na.reverse()\ndel a[1:3]\na[:0] = 1, 2\na.remove(0)" },
    { "a = [0] * 28000", "a.sort()\na.sort(reverse=True)\nsum(a)" },
    { "a = [0] * 28000", "del a[::200]\na[::200] = range(len(a[::200]))" },
    { "a = [0] * 6000\nb = [1] * 6000", "a[:0] = b" },
    { "a = [1] * 18000\nfor b in range(9000, 18000): a[b] = 0", "a.sort()" },
    { "a = list(bytes(range(251)) * 20)", "b = sorted(a)" },
    { "a = [0] * 12000\nb = [0] * 99", "a.append(0)" },
    { "a = [''] * 28000", "''.join(a)" },
    { "a = (0,) * 9000", "b = (lambda *items: items)(*a)" },

    { "a = 'a' * 112000", "hash(a), a in {1: 2}, a.isalpha(), a.expandtabs(), 'b' in a, a.count('aa')" },
    { "a = '\\xe9' * 24000", "b = a + 'x'\nb[9999], b[1:99], hash(b)" },
    { "a = 'a' * 56000\nb = 'a' * len(a)", "a == b, a < b, [a] == [b], {a: 1}[b], b in {a}, sorted([a, b]), "
                                           "max(a, b)\nif a != b: raise Exception" },
    { "a = 'a' * 56000\nb = 'a' * len(a)", "a.startswith(b), a.removesuffix(b), b in a, a.rfind(b)" },
    { "a = 'a' * 40000", "b = repr(a)" },
    { "a = 'a' * 50000", "b = a.encode()" },
    { "a = b'a' * 50000", "b = a.decode()" },
    { "class S(str): pass\na = 'a' * 56000", "b = S(a)" },
    { "class T(tuple): pass\na = (0,) * 13000", "b = T(a)" },
    { "", "a = 'ab' * 56000" },
    { "", "a = f'{1:>50000}'" },
    { "", "a = f'{1:050000,}'" },
    { "a = 'a' * 30000", "b = '%40000s' % a" },
    { "", "a = bytearray(112000)" },
    { "a = bytearray(112000)", "del a[0]\na.insert(0, 1)\na.pop(0)\na[1:1] = b\"x\"\na.reverse()\na[-1] = "
                               "7\na.remove(7)\ndel a[::2]" },
    { "a = bytearray(112000)", "b = memoryview(a)\nb[1:] = b[:-1]" },
    { "a = bytearray(70000)\nb = bytes(20000)",
      "a[:40000:2] = b\nmemoryview(a)[:40000:2] = b\na[:20000] = b" },
    { "a = bytearray(45000)\nb = bytes(999)", "a.append(0)" },
    { "", "a = 1 << 890000\nhash(a), a.bit_count(), a >> 889000" },
    { "a = -1 << 440000", "b = a >> 439000" },
    { "a = 1 << 440000\nb = 1 << 440000", "a == b, a < b" },
    { "a = 1 << 440000\nb = 1 << 440000",
      "bool(range(a, b)), len(range(a, b)), b in range(a), list(range(a, b))" },
    { "a = 1 << 280000\nb = 1 << 280000", "slice(a).indices(b)" },
    { "a = 1 << 200000\nb = a - 1", "b + 1\na - b\na // 7\na / b" },
    { "a = -1 << 400000", "a & -2\na | 1" },
    { "a = dict.fromkeys(range(3400))\nfor b in range(3399): del a[b]",
      "next(iter(a))\nfor b in range(2000): a[0] = 0; del a[0]" },
    { "a = dict.fromkeys(range(2500))\nfor b in range(1, 2500): del a[b]", "a.popitem()" },
    { "a = {}", "for b in range(2500): a[b] = 0" },
    { "a = set()", "for b in range(2400): a.add(b)" },
    { "a = set(range(2400))\nfor b in range(2399): a.remove(b)", "list(a), a.pop()" },
    { "a = set(range(1200))", "b = set(a)\na.add(())" },
    { "a = list(range(999, 9999))\nclass A: pass\nclass B(A): pass\ndef f(): pass",
      "A.__subclasses__()\nA.__setattr__ = f\nf.__code__ = "
      "f.__code__\n__import__(\"sys\").getrefcount(a[0])" },
    { "a = compile('b = b * b / b\\n' * 900, '', 'exec')\nb = 1.5", "exec(a)" },
    { "import math\na = compile('if b: math.erfc(b ** b)\\n' * 300, '', 'exec')\nb = 1.5", "exec(a)" },
    { "def f(n): return n and f(n - 1) / 3 + 0.5", "f(900)" },

    { "a = (KeyError,) * 5000", "try: 1 / 0\nexcept a: pass\nexcept Exception: pass" },
    { "a = dict.fromkeys(f'a{b}' for b in range(120))\nb = eval(f'lambda {\",\".join(a)}: 0')", "b(**a)" },
    { "a = tuple(type('A', (), {}) for b in range(100))", "b = type('B', a, {})" },

    { "a = 'b' + '.b' * 800", "compile(a, '', 'eval')" },
    { "a = '1' + '+1' * 800", "compile(a, '', 'eval')" },
    { "a = 'def f():' + ''.join(f'b={b}.5;' for b in range(300))", "b = compile(a, '', 'exec')" },
    { "a = '\\n' * 20000 + '1 1'", "try: exec(a)\nexcept SyntaxError: pass" },
    { "a = '1' + ' ' * 3000 + '1'", "try: exec(a)\nexcept SyntaxError: pass" },
    { "a = '1' + ' ' * 20000 + '1'", "try: exec(a)\nexcept SyntaxError: pass" },
    { "a = 'x' * 20000 + '=1'", "b = compile(a, '', 'exec')" },
    { "a = '\\xe9' * 10000 + '=1'", "b = compile(a, '', 'exec')" },
    { "a = ' ' * 9000 + '#' + '\\xe9' * 9000 + 'coding:' + ' ' * 9000 + 'utf-8'", "exec(a)" },

    { "a = '{' + 'x' * 20000 + '}'", "try: a.format()\nexcept KeyError: pass" },
    { "a = '{0[' + 'x' * 20000 + ']}'", "try: a.format({})\nexcept KeyError: pass" },
    { "a = '{' + '0' * 20000 + ':' + '0' * 20000 + '}'", "a.format(1)" },
    { "a = '%' + '-' * 20000 + '.' + '0' * 20000 + 'd'", "a % 1" },
    { "a = '%(' + 'x' * 20000 + ')d'", "try: a % {}\nexcept KeyError: pass" },
    { "a = {f'a{b}': 0 for b in range(1200)}", "b = type('A', (), a)" },
    { "def f(n): yield from f(n - 1) if n else (1, 2)\na = f(800)\nnext(a)", "next(a)" },

    /* The copy comes first: the methods of the next row leave compiled code in the middle of the heap. */
    { "from array import array\na = array('b', [0]) * 50000", "b = a[:]\na == b" },
    { "from array import array\na = array('b', [0]) * 50000",
      "a.insert(0, a.pop(0))\ndel a[::2]\na.reverse()" },
    { "import struct\na = bytes(36000)", "b = struct.pack('36000s', a)" },
    { "from collections import deque\na = deque(bytes(6000))", "b = list(a), a.rotate(2500), a.append(0)" },
    { "import io\na = io.StringIO('a' * 16000)", "a.seek(15999), a.tell(), a.seek(0), a.readline()" },
    { "import json\na = ' ' * 40000 + '1'", "json.loads(a)" },
    { "import re\na = 'a' * 50000", "re.search('b', a), re.match('a*', a)" },
    { "import re\na = 'a' * 50000", "re.compile('(?<=a{50000})').match(a, 50000)" },
    { "import re\na = 'a' * 1200", "re.match('(?>(?:a|b)*)', a)" },
    { "import re\na = 'a' * 1500", "re.match('(a){1500}b', a)" },
    { "import re\na = '[' + 'a' * 4000 + '\\xe9]*'", "re.purge()\nb = re.compile(a)" },
    { "import re\nre.purge()\na = re.compile('[' + 'a' * 4000 + '\\xe9]*')", "a.match('\\xe9' * 40)" },
    { "import re\nre.purge()\na = '(?:' * 9 + 'a' * 8000 + ')*+' * 9", "re.compile(a)\nre.purge()" },
    { "import re\na = re.compile('()' * 900)\nre.purge()", "a.match('').groups()" },

    /* Keys that all have one hash. */
    { "b = range(0, 600 * (2**31 - 1), 2**31 - 1)\nassert hash(b[1]) == hash(b[-1])",
      "a = dict.fromkeys(b)" },
    { "a = dict.fromkeys(range(0, 600 * (2**31 - 1), 2**31 - 1))",
      "b = 600 * (2**31 - 1)\nb in a, a.setdefault(b), a.popitem(), a.copy()" },
    { "a = set(range(0, 600 * (2**31 - 1), 2**31 - 1))", "b = 600 * (2**31 - 1)\nb in a, a.add(b), a | {1}" },
};

/* In QEMU's counting mode an instruction takes 32 ns. A desktop's clock says nothing about instructions. */
static unsigned instructions_since(uint64_t start UNUSED)
{
#ifdef __arm__
    return (unsigned)((hal_time_us() - start) * 1000 / 32);
#else
    return 0;
#endif
}

/* With a budget of one unit, the instance pauses wherever it would notice an abort. So the longest time
 * between two pauses, plus the time to unwind, bounds the delay of an abort that comes at any moment. */
static unsigned abort_delay(idem_vm *vm, const char *script)
{
    enum { ENOUGH_INSTRUCTIONS = 8000000, ENOUGH_PAUSES = 40000 };
    unsigned longest = 0, total = 0, pauses = 0;
    idem_status status = run(vm, script);
    for (; status == IDEM_PAUSED && total < ENOUGH_INSTRUCTIONS && pauses < ENOUGH_PAUSES; pauses++) {
        uint64_t start = hal_time_us();
        status = idem_resume(vm, NULL);
        unsigned taken = instructions_since(start);
        longest = taken > longest ? taken : longest;
        total += taken;
    }
    if (status != IDEM_PAUSED)
        return status == IDEM_OK ? longest : UINT32_MAX;
    uint64_t start = hal_time_us();
    idem_abort(vm);
    return idem_resume(vm, NULL) == IDEM_ABORTED ? longest + instructions_since(start) : UINT32_MAX;
}

/* All of them, since one that lingered could split the room that the next case needs. */
static bool clear_variables(idem_vm *vm)
{
    return idem_set_budget(vm, 0) == IDEM_OK &&
           run(vm, "globals().clear()\na = None\n__import__('gc').collect()") == IDEM_OK;
}

static bool is_full_profile(idem_vm *vm)
{
    return is_true(vm, "hasattr(str, 'title')");
}

static void measure(idem_vm *vm, const char *setup, const char *work, unsigned *worst)
{
    unsigned delay = UINT32_MAX;
    if (clear_variables(vm) && run(vm, setup) == IDEM_OK && idem_set_budget(vm, 1) == IDEM_OK)
        delay = abort_delay(vm, work);
    idem_error error;
    if (delay == UINT32_MAX && idem_set_budget(vm, 0) == IDEM_OK && idem_get_error(vm, &error) == IDEM_OK)
        report(error.type, error.line);
    if (delay > 50000)
        report(work, delay);
    *worst = delay > *worst ? delay : *worst;
}

TEST(an_abort_lands_within_50000_instructions)
{
    unsigned worst = 0;
    if (!state->config.stack)
        return;
    /* The promise leaves out cycle collections. */
    CHECK(run(vm, "import gc\ngc.disable()") == IDEM_OK);
    size_t passes = is_full_profile(vm) ? sizeof large_passes / sizeof *large_passes : 0;
    for (size_t i = 0; i < sizeof long_scripts / sizeof *long_scripts; i++)
        measure(vm, "", long_scripts[i], &worst);
    for (size_t i = 0; i < passes; i++)
        measure(vm, large_passes[i].setup, large_passes[i].work, &worst);
    report("longest abort, in instructions", worst);
    CHECK(worst <= 50000);
}

#ifndef __arm__ /* where the sanitizers watch */
/* Whatever was half done must still be safe to read, and to free, which the fixture checks. */
TEST(an_abort_in_the_middle_of_a_pass_leaves_sound_objects)
{
    static const char inspect[] = "if type(a) in (list, set, dict):\n"
                                  "    assert sum(1 for item in a if type(item)) == len(a)\n"
                                  "if type(a) in (set, dict):\n"
                                  "    assert all(key in a for key in list(a)[:9])";
    if (!state->config.stack || !is_full_profile(vm))
        return;
    for (size_t i = 0; i < sizeof large_passes / sizeof *large_passes; i++) {
        idem_status status = IDEM_ABORTED;
        for (unsigned slices = 1; status == IDEM_ABORTED && slices < 2000; slices += 1 + slices / 2) {
            CHECK(clear_variables(vm) && run(vm, large_passes[i].setup) == IDEM_OK);
            idem_set_budget(vm, 100);
            status = run(vm, large_passes[i].work);
            for (unsigned n = 1; status == IDEM_PAUSED; n++) {
                if (n == slices)
                    idem_abort(vm);
                status = idem_resume(vm, NULL);
            }
            CHECK(status == IDEM_ABORTED || status == IDEM_OK);
            CHECK(idem_set_budget(vm, 0) == IDEM_OK && run(vm, inspect) == IDEM_OK);
        }
    }
}
#endif

const api_test abort_tests[] = {
    ROW(an_abort_lands_within_50000_instructions),
#ifndef __arm__
    ROW(an_abort_in_the_middle_of_a_pass_leaves_sound_objects),
#endif
    { NULL, NULL },
};
