/* The unit tests on the host, under sanitizers. */
#include "../unit.h"

extern const unit_test store_tests[];

int main(void)
{
    static uint8_t memory[128 * 1024];
    unit_run_portable_tests(memory, sizeof memory);
    unit_run(store_tests, memory, sizeof memory);
    return unit_finish();
}
