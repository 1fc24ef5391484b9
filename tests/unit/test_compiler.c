/* The compiler when memory runs out or it is interrupted, at each point in turn. Nothing may leak. */
#include "compiler/compiler.h"
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "unit.h"

#if IDEM_CHECKED && IDEM_FULL

static const char *const sources[] = {
    "'''Doc.\n\ttab'''\nimport a.b as c\nfrom .d import e, f\nx = -(2 ** 70), 'a b' * 2, {300, 400, 'q_r'}, "
    "y[1:]\n",
    "@d\ndef f(a, /, b=1000, *c, k=2.5, **e):\n 'Doc.'\n global g\n return lambda: (a, f(*c, k=1, **e), "
    "f(z=b))\n",
    "class A(B, m=C):\n def __f(self): return super().__g, [__class__ for i in x if (lambda: i)]\n",
    ("def f():\n for a, *b in c:\n  try:\n   with d as e: return (x for x in e)\n  except E as g: break\n"
     "  finally: del a\n"),
    "x: int = 1\nif x:\n y: str\nclass A:\n z: B\n if x:\n  w: C\n def f(self, p: D) -> E: pass\n",
    "class A[T: int, *U]:\n def f[V = str](self, v: V): pass\ntype B[W] = list[W]\n",
    "match x:\n case [a, *b] | {'k': a, **b}: pass\n case P(1000, q=c) if c: pass\n",
    "async def f():\n try:\n  async for a in b: yield t'{a!r:>{b}}', f'{await a}'\n except* E as e: pass\n",
};

static void compile_with_each_allocation_refused(idem_vm *vm, const char *source)
{
    size_t used = idem_heap_used(vm);
    bool was_refused = true;
    for (uint32_t granted = 0; was_refused; granted++) {
        vm->heap.fail_from = vm->heap.allocations + granted;
        vm->heap.fail_until = UINT32_MAX;
        idem_value code = idem_compile(vm, source, strlen(source), EMPTY_STR, COMPILE_EXEC);
        was_refused = vm->heap.allocations > vm->heap.fail_from;
        vm->heap.fail_until = 0;
        CHECK(code ? !vm->exception : was_refused && idem_error_catch(vm, &idem_memory_error));
        idem_release(vm, code);
        CHECK(idem_heap_used(vm) == used);
    }
}

static void test_compiling_survives_every_refused_allocation(idem_vm *vm)
{
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        compile_with_each_allocation_refused(vm, sources[i]);
}

static void test_explaining_a_syntax_error_can_be_interrupted(idem_vm *vm)
{
    static const char source[] = "f(1, [2, 3 4, 5, 6";
    bool was_interrupted = true;
    for (int32_t units = 0; was_interrupted; units += 4) {
        idem_session_enter(vm);
        idem_interrupt(vm);
        vm->budget = units;
        idem_value code = idem_compile(vm, source, strlen(source), EMPTY_STR, COMPILE_EXEC);
        was_interrupted = !vm->session.interrupt_requested;
        bool is_right = idem_error_catch(vm, was_interrupted ? &idem_keyboard_interrupt : &idem_syntax_error);
        CHECK(idem_session_leave(vm) == IDEM_OK && !code && is_right);
    }
}

#endif

const unit_test compiler_tests[] = {
#if IDEM_CHECKED && IDEM_FULL
    UNIT_TEST(test_compiling_survives_every_refused_allocation),
    UNIT_TEST(test_explaining_a_syntax_error_can_be_interrupted),
#endif
    { NULL, NULL },
};
