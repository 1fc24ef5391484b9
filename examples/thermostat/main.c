/* A thermostat. Its control loop is C, and runs in a timer's interrupt every millisecond. A script's
 * policy(temperature) says whether to heat. If the script fails or is late, the heater goes off.
 *
 * Send a new script over the UART and end it with Ctrl-D. Ctrl-D alone prints the timing and exits. */
#include <string.h>

#include "devices.h"
#include "hal.h"
#include "idem.h"

enum {
    PERIOD_US = 1000,
    DEADLINE_PERIODS = 200, /* for loading a script, and for each decision */
    PERIODS_PER_DECISION = 10,
    PERIODS_PER_REPORT = 500,
    END_OF_SCRIPT = 4,
    OUTSIDE_MILLIDEGREES = 10000,
};

static const char default_script[] = "def policy(temperature):\n"
                                     "    return temperature < 20\n";

static idem_vm *vm;
static idem_value policy; /* NULL while there is none that works */

/* Shared with the interrupt. */
static volatile int32_t millidegrees = OUTSIDE_MILLIDEGREES;
static volatile bool heating;
static volatile uint32_t periods, periods_left, worst_jitter_us;

static void measure_jitter(void)
{
    static uint32_t previous;
    uint32_t now = (uint32_t)hal_time_us(), interval = now - previous;
    uint32_t jitter = interval > PERIOD_US ? interval - PERIOD_US : PERIOD_US - interval;
    if (periods && jitter > worst_jitter_us)
        worst_jitter_us = jitter;
    previous = now;
}

/* The room is simulated: it warms while the heater is on, and always leaks heat. */
static void control_step(void)
{
    measure_jitter();
    millidegrees += (heating ? 100 : 0) - (millidegrees - OUTSIDE_MILLIDEGREES) / 512;
    periods++;
    /* Past the deadline it aborts in every period, so that whatever call comes next ends as well. */
    if (periods_left) {
        periods_left--;
    } else {
        heating = false;
        idem_abort(vm);
    }
}

static void write_console(void *context, idem_stream stream, const char *data, size_t size)
{
    (void)context, (void)stream;
    hal_console_write(data, size);
}

static void say(const char *text)
{
    hal_console_write(text, strlen(text));
}

static void say_number(const char *before, uint32_t number, const char *after)
{
    char digits[11] = "", *start = &digits[10];
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    say(before);
    say(start);
    say(after);
}

static void retire_policy(void)
{
    heating = false;
    idem_drop(vm, policy);
    policy = NULL;
}

static void report_failure(idem_status status)
{
    periods_left = DEADLINE_PERIODS;
    retire_policy();
    say(status == IDEM_ABORTED ? "script too slow: heater off\n" : "script failed: heater off\n");
    idem_print_error(vm);
}

static void load(const char *source, size_t size)
{
    retire_policy();
    idem_status status = idem_run(vm, source, size, "policy.py", IDEM_MODE_FILE);
    if (status == IDEM_OK)
        status = idem_eval(vm, "policy", &policy);
    if (status == IDEM_OK)
        say("policy loaded\n");
    else
        report_failure(status);
}

static void decide(void)
{
    idem_value temperature = idem_make_float(vm, millidegrees / 1000.0), answer;
    bool heat;
    idem_status status = idem_call(vm, policy, &temperature, 1, &answer);
    if (status == IDEM_OK)
        status = idem_read_bool(vm, answer, &heat);
    idem_drop(vm, answer);
    idem_drop(vm, temperature);
    if (status == IDEM_OK)
        heating = heat;
    else
        report_failure(status);
}

/* Returns false when asked to exit. */
static bool receive_script(void)
{
    static char text[2048];
    static size_t size;
    int byte;
    while ((byte = hal_console_read()) >= 0 && byte != END_OF_SCRIPT) {
        if (size < sizeof text)
            text[size] = (char)byte;
        size++;
    }
    if (byte != END_OF_SCRIPT || !size)
        return byte != END_OF_SCRIPT;
    if (size > sizeof text)
        say("script too long: ignored\n");
    else
        load(text, size);
    size = 0;
    return true;
}

static uint64_t read_clock(void *context)
{
    (void)context;
    return hal_time_us();
}

static bool may_import(void *context, const char *name)
{
    (void)context;
    return strcmp(name, "math") == 0 || strcmp(name, "time") == 0;
}

int main(void)
{
    static char memory[16 * 1024];
    const idem_config config = {
        .struct_size = sizeof config,
        .stack_limit = hal_stack().start,
        .write = write_console,
        .clock_us = read_clock,
        .may_import = may_import,
    };
    if (idem_open(&vm, memory, sizeof memory, &config) != IDEM_OK)
        return 1;
    periods_left = DEADLINE_PERIODS;
    hal_on_tick(control_step);
    load(default_script, sizeof default_script - 1);

    uint32_t decided = 0, reported = 0;
    while (receive_script()) {
        periods_left = DEADLINE_PERIODS;
        if (policy && periods - decided >= PERIODS_PER_DECISION) {
            decided = periods;
            decide();
        }
        if (periods - reported >= PERIODS_PER_REPORT) {
            reported = periods;
            say_number("temperature ", (uint32_t)(millidegrees + 500) / 1000, "\n");
        }
    }
    say_number("periods ", periods, ", ");
    say_number("worst jitter ", worst_jitter_us, " us\n");
    return 0;
}
