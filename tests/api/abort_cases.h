/* Scripts that work long in one part of the runtime each. A row of NULLs ends a table.
 *
 * The promise leaves out freeing, so the scripts keep their large results, mostly in `a` and `b`. One that
 * sets `found` must leave it true, wherever it is aborted. */
#ifndef TESTS_API_ABORT_CASES_H
#define TESTS_API_ABORT_CASES_H

typedef struct {
    const char *setup, *work;
} abort_case;

/* For an instance of 128 KB, and for one of 3 MB. */
extern const abort_case long_work[], long_work_in_full[], huge_work[], huge_work_in_full[];
/* Work that could go on for long after it has been told to stop, at whatever point. */
extern const abort_case work_to_wind_down[];
/* Deep recursions, which call abort() at the bottom and have far to return. */
extern const abort_case long_returns[];

#endif
