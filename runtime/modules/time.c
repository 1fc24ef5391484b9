/* The time module, over the embedder's one clock. Ticks wrap as they do in MicroPython. */
#include "object/exception.h"
#include "object/float.h"
#include "object/int.h"
#include "object/module.h"

enum {
    TICKS_PERIOD = 1 << 30,
    ERRNO_NO_DEVICE = 19,
    /* Bounds the delay of a request that arrives just before the embedder starts to idle. */
    LONGEST_IDLE_US = 20 * 1000,
};

enum { MICROSECONDS, MILLISECONDS, SECONDS, NANOSECONDS };

static bool read_clock(idem_vm *vm, uint64_t *now)
{
    const idem_config *config = &vm->session.config;
    *now = config->clock_us ? config->clock_us(config->context) : 0;
    return config->clock_us || idem_raise_os_error(vm, ERRNO_NO_DEVICE, NULL);
}

static NATIVE(time_now)
{
    uint64_t now;
    if (!read_clock(vm, &now))
        return NULL;
    if (variant == SECONDS)
        return idem_float_new(vm, (double)now / 1e6);
    if (IDEM_FULL && variant == NANOSECONDS)
        return idem_int_from_u64(vm, now * 1000);
    return idem_int_new(vm, (int32_t)((variant == MILLISECONDS ? now / 1000 : now) % TICKS_PERIOD));
}

enum { TICKS_ADD, TICKS_DIFFERENCE };

static NATIVE(time_ticks_arithmetic)
{
    int32_t left, right;
    if (!idem_to_int32(vm, args[0], &left) || !idem_to_int32(vm, args[1], &right))
        return NULL;
    if (variant == TICKS_DIFFERENCE) {
        uint32_t shifted = ((uint32_t)left - (uint32_t)right + TICKS_PERIOD / 2) % TICKS_PERIOD;
        return idem_int_new(vm, (int32_t)shifted - TICKS_PERIOD / 2);
    }
    if (right <= -TICKS_PERIOD / 2 || right >= TICKS_PERIOD / 2)
        return idem_raise(vm, &idem_overflow_error, "ticks interval overflow");
    return idem_int_new(vm, (int32_t)(((uint32_t)left + (uint32_t)right) % TICKS_PERIOD));
}

static idem_value sleep_for(idem_vm *vm, uint64_t duration)
{
    const idem_config *config = &vm->session.config;
    uint64_t start, now;
    if (!read_clock(vm, &start))
        return NULL;
    while (idem_budget_spent(vm, true) && read_clock(vm, &now)) {
        if (now - start >= duration)
            return NONE;
        uint64_t left = duration - (now - start);
        if (config->sleep_us)
            config->sleep_us(config->context, left < LONGEST_IDLE_US ? (uint32_t)left : LONGEST_IDLE_US);
    }
    return NULL;
}

static NATIVE(time_sleep)
{
    double seconds;
    if (!idem_to_double(vm, args[0], &seconds))
        return NULL;
    if (!(seconds >= 0))
        return idem_raise_value_error(vm, "sleep length must be non-negative");
    if (seconds > 9e9)
        return idem_raise(vm, &idem_overflow_error, "sleep length is too large");
    return sleep_for(vm, (uint64_t)(seconds * 1e6 + 0.999));
}

/* A negative length, which ticks_diff gives for a missed deadline, means none. */
static NATIVE(time_sleep_ticks)
{
    int32_t ticks;
    if (!idem_to_int32(vm, args[0], &ticks))
        return NULL;
    return sleep_for(vm, ticks < 0 ? 0 : (uint64_t)ticks * (variant == MILLISECONDS ? 1000 : 1));
}

static const idem_member time_members[] = {
    FUNCTION(ticks_us, time_now, 0, 0, .variant = MICROSECONDS),
    FUNCTION(ticks_ms, time_now, 0, 0, .variant = MILLISECONDS),
    FUNCTION(ticks_diff, time_ticks_arithmetic, 2, 2, .variant = TICKS_DIFFERENCE),
    FUNCTION(ticks_add, time_ticks_arithmetic, 2, 2, .variant = TICKS_ADD),
    FUNCTION(sleep, time_sleep, 1, 1),
    FUNCTION(sleep_ms, time_sleep_ticks, 1, 1, .variant = MILLISECONDS),
    FUNCTION(sleep_us, time_sleep_ticks, 1, 1, .variant = MICROSECONDS),
    FUNCTION(monotonic, time_now, 0, 0, .variant = SECONDS),
    FUNCTION(time, time_now, 0, 0, .variant = SECONDS),
#if !IDEM_TINY
    FUNCTION(perf_counter, time_now, 0, 0, .variant = SECONDS),
#endif
#if IDEM_FULL
    FUNCTION(monotonic_ns, time_now, 0, 0, .variant = NANOSECONDS),
    FUNCTION(perf_counter_ns, time_now, 0, 0, .variant = NANOSECONDS),
    FUNCTION(time_ns, time_now, 0, 0, .variant = NANOSECONDS),
#endif
    END_OF_MEMBERS,
};

const idem_module idem_time_module = STATIC_MODULE(time, time_members);
