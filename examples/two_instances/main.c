/* Two instances take turns. They run the same text and share the objects in flash, but nothing else. Each
 * has a stack of its own, so that it can pause even inside sum(). */
#include <string.h>

#include "hal.h"
#include "idem.h"

enum { TASK_COUNT = 2, UNITS_PER_TURN = 500 };

typedef struct {
    const char *name;
    idem_vm *vm;
    idem_status status;
    char memory[12 * 1024], stack[4 * 1024];
} task;

static const char script[] = "import task\n"
                             "total = 0\n"
                             "for stage in range(3):\n"
                             "    total += sum(len(task.name()) for n in range(2000))\n"
                             "    print(f'{task.name()} stage {stage}: {total}\\n', end='')\n";

static void write_console(void *context, idem_stream stream, const char *data, size_t size)
{
    (void)context, (void)stream;
    hal_console_write(data, size);
}

static idem_value task_name(idem_vm *vm, const idem_value *args, size_t count)
{
    (void)args, (void)count;
    const task *self = idem_context(vm);
    return idem_make_str(vm, self->name, strlen(self->name));
}

static const idem_entry task_entries[] = { IDEM_FUNCTION("name", task_name, 0, 0), IDEM_END };
static const idem_entry modules[] = { IDEM_MODULE("task", task_entries), IDEM_END };

/* Runs the script's first turn. */
static idem_status start(task *self, const char *name)
{
    const idem_config config = {
        .struct_size = sizeof config,
        .context = self,
        .write = write_console,
        .stack = self->stack,
        .stack_size = sizeof self->stack,
        .switch_stack = idem_switch_stack,
    };
    self->name = name;
    idem_status status = idem_open(&self->vm, self->memory, sizeof self->memory, &config);
    if (status != IDEM_OK)
        return status;
    idem_set_modules(self->vm, modules);
    idem_set_budget(self->vm, UNITS_PER_TURN);
    return idem_run(self->vm, script, strlen(script), "count.py", IDEM_MODE_FILE);
}

int main(void)
{
    static task tasks[TASK_COUNT];
    tasks[0].status = start(&tasks[0], "ant");
    tasks[1].status = start(&tasks[1], "beetle");

    while (tasks[0].status == IDEM_PAUSED || tasks[1].status == IDEM_PAUSED) {
        for (task *next = tasks; next < tasks + TASK_COUNT; next++) {
            if (next->status == IDEM_PAUSED)
                next->status = idem_resume(next->vm, NULL);
        }
    }
    for (task *next = tasks; next < tasks + TASK_COUNT; next++) {
        idem_print_error(next->vm);
        idem_close(next->vm);
    }
    return tasks[0].status != IDEM_OK || tasks[1].status != IDEM_OK;
}
