/* The smallest embedding: an instance in a static buffer, with somewhere to print. */
#include <string.h>

#include "hal.h"
#include "idem.h"

static void write_console(void *context, idem_stream stream, const char *data, size_t size)
{
    (void)context, (void)stream;
    hal_console_write(data, size);
}

int main(void)
{
    static char memory[8 * 1024];
    const idem_config config = { .struct_size = sizeof config, .write = write_console };
    const char *script = "print('Hello from Python:', sum(n * n for n in range(10)))";

    idem_vm *vm;
    if (idem_open(&vm, memory, sizeof memory, &config) != IDEM_OK)
        return 1;
    idem_status status = idem_run(vm, script, strlen(script), "hello.py", IDEM_MODE_FILE);
    idem_print_error(vm);
    idem_close(vm);
    return status != IDEM_OK;
}
