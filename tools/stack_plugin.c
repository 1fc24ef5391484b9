/* A QEMU plugin that watches the C stack of an unchanged firmware; tools/stack.py explains the figures. Its
 * arguments are out=PATH, start=ADDRESS, limit=ADDRESS and end=ADDRESS. At exit it writes "figure bytes
 * function..." lines.
 *
 * A plugin cannot read registers, so the stack pointer is taken from pushes and pops. A check of the stack is
 * any read of the instance's limit. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "qemu_plugin.h"

/* A check still counts once the small function that made it has returned. */
enum { CHECK_OUTLIVES = 64, MOST_FRAMES = 8192, SHOWN_FRAMES = 24 };

typedef struct {
    uint64_t address;
    const char *function;
} mark;

/* In descending order of address. */
typedef struct {
    mark marks[MOST_FRAMES];
    size_t count;
} mark_stack;

typedef struct {
    const char *name;
    uint64_t bytes;
    const char *functions[SHOWN_FRAMES]; /* the innermost first */
} figure;

enum { HIGH_WATER, BELOW_CHECK, BETWEEN_CHECKS, RAISING, FIGURE_COUNT };

int qemu_plugin_version = PLUGIN_VERSION;

static figure figures[] = {
    { .name = "high-water" }, { .name = "below-check" }, { .name = "between-checks" }, { .name = "raising" }
};
static mark_stack pushes, checks;
static uint64_t start, end, limit, pointer, limit_address, failed_check;
static FILE *output;

static void drop_below(mark_stack *stack, uint64_t address)
{
    while (stack->count && stack->marks[stack->count - 1].address < address)
        stack->count--;
}

static void add_mark(mark_stack *stack, const char *function)
{
    drop_below(stack, pointer + 1);
    if (stack->count < MOST_FRAMES)
        stack->marks[stack->count++] = (mark){ pointer, function };
}

static void record(figure *worst, uint64_t from, uint64_t to)
{
    if (from <= to + worst->bytes)
        return;
    worst->bytes = from - to;
    memset((void *)worst->functions, 0, sizeof worst->functions);
    for (size_t i = pushes.count, shown = 0; i-- && shown < SHOWN_FRAMES;) {
        if (pushes.marks[i].address > from + CHECK_OUTLIVES)
            break;
        if (!shown || worst->functions[shown - 1] != pushes.marks[i].function)
            worst->functions[shown++] = pushes.marks[i].function;
    }
}

static uint64_t last_check(void)
{
    return checks.count ? checks.marks[checks.count - 1].address : 0;
}

static bool touch(uint64_t address)
{
    if (address < start || address >= end)
        return false;
    record(&figures[HIGH_WATER], end, address);
    record(&figures[BELOW_CHECK], last_check(), address);
    record(&figures[RAISING], failed_check, address);
    return true;
}

static void on_push(unsigned cpu, uint32_t kind, uint64_t address, void *function)
{
    (void)cpu, (void)kind;
    /* The words of one push come in ascending order. */
    static uint64_t previous;
    if (address >= start && address < end && address != previous + sizeof(uint32_t)) {
        pointer = address;
        add_mark(&pushes, function);
        touch(address);
    }
    previous = address;
}

static void on_pop(unsigned cpu, uint32_t kind, uint64_t address, void *function)
{
    (void)cpu, (void)kind, (void)function;
    if (address < start || address >= end)
        return;
    pointer = address + sizeof(uint32_t);
    drop_below(&pushes, pointer);
    drop_below(&checks, pointer - CHECK_OUTLIVES);
    if (pointer > failed_check)
        failed_check = 0;
}

static bool is_in(const char *function, const char *name)
{
    return function && strncmp(function, name, strlen(name)) == 0;
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *function)
{
    (void)cpu;
    if (touch(address) || address < end)
        return;
    if (!limit_address && is_in(function, "idem_check_stack"))
        limit_address = address;
    if (address != limit_address || qemu_plugin_mem_is_store(kind))
        return;
    if (!failed_check)
        record(&figures[BETWEEN_CHECKS], last_check(), pointer);
    if (pointer >= limit)
        add_mark(&checks, function);
    else if (!failed_check && is_in(function, "idem_check_stack"))
        failed_check = pointer;
}

static void instrument(uint64_t id, qemu_block *block)
{
    enum { NARROW_MASK = 0xFE00, PUSH = 0xB400, POP = 0xBC00, WIDE_PUSH = 0xE92D, WIDE_POP = 0xE8BD };
    (void)id;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        qemu_instruction *instruction = qemu_plugin_tb_get_insn(block, i);
        uint16_t code = *(const uint16_t *)qemu_plugin_insn_haddr(instruction);
        bool is_push = (code & NARROW_MASK) == PUSH || code == WIDE_PUSH;
        bool is_pop = (code & NARROW_MASK) == POP || code == WIDE_POP;
        qemu_plugin_register_vcpu_mem_cb(instruction,
                                         is_push  ? on_push
                                         : is_pop ? on_pop
                                                  : on_access,
                                         0, QEMU_LOADS_AND_STORES,
                                         (void *)qemu_plugin_insn_symbol(instruction));
    }
}

static void write_figures(uint64_t id, void *data)
{
    (void)id, (void)data;
    for (const figure *worst = figures; worst < figures + FIGURE_COUNT; worst++) {
        (void)fprintf(output, "%s %" PRIu64, worst->name, worst->bytes);
        for (size_t i = 0; i < SHOWN_FRAMES && worst->functions[i]; i++)
            (void)fprintf(output, " %s", worst->functions[i]);
        (void)fputc('\n', output);
    }
    (void)fclose(output);
}

int qemu_plugin_install(uint64_t id, const void *information, int count, char **arguments)
{
    (void)information;
    if (count != 4 || !(output = fopen(strchr(arguments[0], '=') + 1, "w")))
        return 1;
    start = strtoull(strchr(arguments[1], '=') + 1, NULL, 0);
    limit = strtoull(strchr(arguments[2], '=') + 1, NULL, 0);
    end = strtoull(strchr(arguments[3], '=') + 1, NULL, 0);
    qemu_plugin_register_vcpu_tb_trans_cb(id, instrument);
    qemu_plugin_register_atexit_cb(id, write_figures, NULL);
    return 0;
}
