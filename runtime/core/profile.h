/* The build switches.
 *
 * IDEM_PROFILE_SMALL  compiler, REPL and the everyday language, compiled for size.
 * IDEM_PROFILE_TINY   frozen scripts only, with a subset of the types and modules.
 * (neither)           the full profile: everything, tuned for speed.
 * IDEM_CHECKED        test builds: assertions, poisoned free memory, allocation faults on demand.
 *
 * Code tests IDEM_FULL and IDEM_TINY. Bytecode is the same in every profile.
 *
 * The build sets three more for its own ends: IDEM_OMIT_x (modules/table.c), IDEM_SCANNING_NAMES
 * (core/names.h) and IDEM_WARM_SOURCE (below). */
#ifndef IDEM_CORE_PROFILE_H
#define IDEM_CORE_PROFILE_H

#if defined(IDEM_PROFILE_TINY)
#define IDEM_FULL 0
#define IDEM_TINY 1
#elif defined(IDEM_PROFILE_SMALL)
#define IDEM_FULL 0
#define IDEM_TINY 0
#else
#define IDEM_FULL 1
#define IDEM_TINY 0
#endif

#ifndef IDEM_CHECKED
#define IDEM_CHECKED 0
#endif

/* For our own bugs only. Whatever a script can cause raises an exception. */
#if IDEM_CHECKED
#define IDEM_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define IDEM_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#define UNUSED __attribute__((unused))
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Inlined where the profile buys speed with flash, left to the compiler elsewhere. */
#if IDEM_FULL
#define HOT_INLINE ALWAYS_INLINE
#else
#define HOT_INLINE inline
#endif

/* Whether this file is compiled for speed, or make/tuning.mk lists it as warm. Only those inline what cold
 * code uses as much as hot code. */
#if defined(__OPTIMIZE_SIZE__) && !defined(IDEM_WARM_SOURCE)
#define IS_QUICK_SOURCE 0
#else
#define IS_QUICK_SOURCE 1
#endif

#endif
