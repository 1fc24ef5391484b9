/* The time module, over the embedder's one clock. Ticks wrap as they do in MicroPython. */
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/float.h"
#include "object/numbers/int.h"

enum { TICKS_PERIOD = 1 << 30 };

enum { MICROSECONDS, MILLISECONDS, SECONDS, NANOSECONDS };

static NATIVE(time_now)
{
    uint64_t now;
    if (!idem_clock(vm, &now))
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

/* _sleep_unless(seconds, ready), the variant, also ends once an event handler has made `ready` true. */
static NATIVE(time_sleep)
{
    double seconds;
    if (!idem_to_double(vm, args[0], &seconds))
        return NULL;
    if (!(seconds >= 0))
        return idem_raise_value_error(vm, "sleep length must be non-negative");
    if (seconds > 9e9)
        return idem_raise(vm, &idem_overflow_error, "sleep length is too large");
    return idem_sleep(vm, (uint64_t)(seconds * 1e6 + 0.999), variant ? args[1] : NULL) ? NONE : NULL;
}

/* A negative length, which ticks_diff gives for a missed deadline, means none. */
static NATIVE(time_sleep_ticks)
{
    int32_t ticks;
    if (!idem_to_int32(vm, args[0], &ticks))
        return NULL;
    uint64_t length = ticks < 0 ? 0 : (uint64_t)ticks * (variant == MILLISECONDS ? 1000 : 1);
    return idem_sleep(vm, length, NULL) ? NONE : NULL;
}

static const idem_member time_members[] = {
    FUNCTION(ticks_us, time_now, 0, 0, .variant = MICROSECONDS),
    FUNCTION(ticks_ms, time_now, 0, 0, .variant = MILLISECONDS),
    FUNCTION(ticks_diff, time_ticks_arithmetic, 2, 2, .variant = TICKS_DIFFERENCE),
    FUNCTION(ticks_add, time_ticks_arithmetic, 2, 2, .variant = TICKS_ADD),
    FUNCTION(sleep, time_sleep, 1, 1),
    FUNCTION(sleep_ms, time_sleep_ticks, 1, 1, .variant = MILLISECONDS),
    FUNCTION(sleep_us, time_sleep_ticks, 1, 1, .variant = MICROSECONDS),
    FUNCTION(time, time_now, 0, 0, .variant = SECONDS),
#if !IDEM_TINY
    FUNCTION(monotonic, time_now, 0, 0, .variant = SECONDS),
    FUNCTION(perf_counter, time_now, 0, 0, .variant = SECONDS),
#endif
#if IDEM_FULL
    FUNCTION(_sleep_unless, time_sleep, 2, 2, .variant = 1),
    FUNCTION(process_time, time_now, 0, 0, .variant = SECONDS),
    FUNCTION(monotonic_ns, time_now, 0, 0, .variant = NANOSECONDS),
    FUNCTION(perf_counter_ns, time_now, 0, 0, .variant = NANOSECONDS),
    FUNCTION(time_ns, time_now, 0, 0, .variant = NANOSECONDS),
#endif
    END_OF_MEMBERS,
};

const idem_module idem_time_module = STATIC_MODULE(time, time_members);
