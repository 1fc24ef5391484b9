/* How soon an abort lands, whatever a script is doing, and what it leaves behind. */
#include "abort_cases.h"
#include "api.h"
#include "hal.h"

enum { BOUND = 50000 };

/* A desktop's objects are larger. */
static char huge_memory[3 * 1024 * 1024 * (sizeof(void *) / 4)];
static char deep_stack[64 * 1024 * (sizeof(void *) > 4 ? 64 : 1)];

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

/* The time from an abort to the return, at worst, over many points of the script. */
static unsigned winding_down_delay(idem_vm *vm, const char *script)
{
    enum { POINTS = 40, UNITS_PER_PAUSE = 64 };
    unsigned longest = 0, pauses = 0;
    idem_set_budget(vm, UNITS_PER_PAUSE);
    idem_status status = run(vm, script);
    for (; status == IDEM_PAUSED; pauses++)
        status = idem_resume(vm, NULL);
    for (unsigned point = 0; point < POINTS && status == IDEM_OK; point++) {
        idem_status outcome = run(vm, script);
        for (unsigned n = pauses * point / POINTS; n && outcome == IDEM_PAUSED; n--)
            outcome = idem_resume(vm, NULL);
        uint64_t start = hal_time_us();
        idem_abort(vm);
        if (outcome == IDEM_PAUSED && idem_resume(vm, NULL) != IDEM_ABORTED)
            return UINT32_MAX;
        unsigned taken = instructions_since(start);
        longest = taken > longest ? taken : longest;
    }
    return status == IDEM_OK ? longest : UINT32_MAX;
}

static uint64_t aborted_at;

static NATIVE(abort_now)
{
    aborted_at = hal_time_us();
    idem_abort(vm);
    return idem_make_none();
}

static unsigned returning_delay(idem_vm *vm, const char *script)
{
    static const idem_entry entries[] = { IDEM_FUNCTION("abort", abort_now, 0, 0), IDEM_END };
    static const idem_entry modules[] = { IDEM_MODULE("timed", entries), IDEM_END };
    bool is_ready = idem_set_modules(vm, modules) == IDEM_OK && idem_set_budget(vm, 0) == IDEM_OK &&
                    run(vm, "from timed import abort") == IDEM_OK;
    return is_ready && run(vm, script) == IDEM_ABORTED ? instructions_since(aborted_at) : UINT32_MAX;
}

/* Reports each case that fails or is too slow, and returns the longest delay. */
static unsigned measure(idem_vm *vm, const abort_case *cases, unsigned (*delay_of)(idem_vm *, const char *))
{
    unsigned worst = 0;
    for (; cases->work; cases++) {
        unsigned delay = UINT32_MAX;
        /* The promise leaves out cycle collections. */
        if (clear_variables(vm) && run(vm, "__import__('gc').disable()") == IDEM_OK &&
            run(vm, cases->setup) == IDEM_OK && idem_set_budget(vm, 1) == IDEM_OK)
            delay = delay_of(vm, cases->work);
        idem_error error;
        if (delay == UINT32_MAX && idem_set_budget(vm, 0) == IDEM_OK && idem_get_error(vm, &error) == IDEM_OK)
            report(error.type, error.line);
        if (delay > BOUND) {
            report(cases->setup, 0);
            report(cases->work, delay);
        }
        worst = delay > worst ? delay : worst;
    }
    report("longest abort, in instructions", worst);
    return worst;
}

static idem_vm *open_huge(const fixture *state)
{
    idem_config config = state->config;
    config.stack = deep_stack;
    config.stack_size = sizeof deep_stack;
    idem_vm *vm;
    idem_open(&vm, huge_memory, sizeof huge_memory, &config);
    return vm;
}

TEST(an_abort_lands_within_50000_instructions)
{
    if (!state->config.stack)
        return;
    bool is_full = is_full_profile(vm);
    bool is_prompt = measure(vm, long_work, abort_delay) <= BOUND;
    is_prompt &= measure(vm, work_to_wind_down, winding_down_delay) <= BOUND;
    is_prompt &= !is_full || measure(vm, long_work_in_full, abort_delay) <= BOUND;
    CHECK(is_prompt);
}

TEST(an_abort_is_as_prompt_with_a_huge_heap_and_a_deep_stack)
{
    if (!state->config.stack)
        return;
    idem_vm *huge = open_huge(state);
    CHECK(huge);
    bool is_full = is_full_profile(huge);
    bool is_prompt = measure(huge, huge_work, abort_delay) <= BOUND;
    is_prompt &= !is_full || measure(huge, huge_work_in_full, abort_delay) <= BOUND;
    is_prompt &= measure(huge, long_returns, returning_delay) <= BOUND;
    CHECK(idem_set_budget(huge, 0) == IDEM_OK && close_without_leaks(huge) && is_prompt);
}

#ifndef __arm__ /* where the sanitizers watch */
/* Whatever was half done must still be safe to read, and to free. `spacing` is how the points thin out. */
static bool leaves_sound_objects(idem_vm *vm, const abort_case *cases, unsigned spacing)
{
    static const char inspect[] = "assert globals().get('found', True)\n"
                                  "if type(a) in (list, set, dict):\n"
                                  "    assert sum(1 for item in a if type(item)) == len(a)\n"
                                  "if type(a) in (set, dict):\n"
                                  "    assert all(key in a for key in list(a)[:9])";
    for (; cases->work; cases++) {
        idem_status status = IDEM_ABORTED;
        for (unsigned slices = 1; status == IDEM_ABORTED && slices < 2000;
             slices += 1 + slices * spacing / 2) {
            bool is_sound = clear_variables(vm) && run(vm, cases->setup) == IDEM_OK;
            idem_set_budget(vm, 100);
            status = run(vm, cases->work);
            for (unsigned n = 1; status == IDEM_PAUSED; n++) {
                if (n == slices)
                    idem_abort(vm);
                status = idem_resume(vm, NULL);
            }
            if (!is_sound || (status != IDEM_ABORTED && status != IDEM_OK) ||
                idem_set_budget(vm, 0) != IDEM_OK || run(vm, inspect) != IDEM_OK) {
                report(cases->work, slices);
                return false;
            }
        }
    }
    return true;
}

TEST(an_abort_in_the_middle_of_a_pass_leaves_sound_objects)
{
    if (!state->config.stack)
        return;
    CHECK(leaves_sound_objects(vm, long_work, 1) && leaves_sound_objects(vm, long_work_in_full, 1));
    idem_vm *huge = open_huge(state);
    CHECK(leaves_sound_objects(huge, huge_work, 6) && leaves_sound_objects(huge, huge_work_in_full, 6));
    CHECK(close_without_leaks(huge));
}
#endif

const api_test abort_tests[] = {
    ROW(an_abort_lands_within_50000_instructions),
    ROW(an_abort_is_as_prompt_with_a_huge_heap_and_a_deep_stack),
#ifndef __arm__
    ROW(an_abort_in_the_middle_of_a_pass_leaves_sound_objects),
#endif
    { NULL, NULL },
};
