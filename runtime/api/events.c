/* Events: numbers that interrupt handlers post, and that run Python callables at the next safe point. The
 * queue holds no references, so nothing in it can outlive an object. */
#include "api/job.h"
#include "modules/stream.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/int.h"
#include "object/operations.h"
#include "object/text/str.h"
#include "object/text/writer.h"

/* Adds one to a counter if it still holds `seen`. ARMv6-M has no atomic instructions, and masks interrupts.
 */
static bool advance(volatile uint32_t *counter, uint32_t seen)
{
#ifdef __ARM_ARCH_6M__
    uint32_t mask;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
    bool unchanged = *counter == seen;
    if (unchanged)
        *counter = seen + 1;
    __asm__ volatile("msr primask, %0" : : "r"(mask) : "memory");
    return unchanged;
#else
    return __atomic_compare_exchange_n(counter, &seen, seen + 1, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
#endif
}

idem_status idem_post(idem_vm *vm, uint16_t event, int32_t data)
{
    if (!vm)
        return IDEM_BAD_ARGUMENT;
    idem_event_queue *queue = &vm->session.events;
    uint32_t position;
    do {
        uint32_t taken = queue->taken;
        position = queue->posted;
        if (position - taken > queue->mask) {
            while (!advance(&queue->lost, queue->lost))
                continue;
            return IDEM_QUEUE_FULL;
        }
    } while (!advance(&queue->posted, position));

    volatile idem_event *slot = &queue->slots[position & queue->mask];
    slot->event = event;
    slot->data = data;
    __atomic_thread_fence(__ATOMIC_RELEASE);
    slot->filled = true;
    vm->alarm = -1;
    return IDEM_OK;
}

static volatile idem_event *oldest_slot(const idem_event_queue *queue)
{
    return &queue->slots[queue->taken & queue->mask];
}

bool idem_events_waiting(const idem_vm *vm)
{
    return vm && !vm->session.events.held && oldest_slot(&vm->session.events)->filled;
}

uint32_t idem_events_lost(const idem_vm *vm)
{
    return vm ? vm->session.events.lost : 0;
}

/* Leaves pending only what must go on into the script. */
static void handle(idem_vm *vm, uint16_t event, int32_t data)
{
    idem_int key = { STATIC_HEAD(KIND_INT), event };
    idem_value parts;
    if (!vm->session.handlers || idem_dict_get(vm, vm->session.handlers, VALUE(&key), &parts) <= 0)
        return;
    idem_retain(parts);
    idem_value argument =
        tuple_count(parts) > 1 ? idem_retain(tuple_items(parts)[1]) : idem_int_new(vm, data);
    if (argument)
        idem_release(vm, idem_obj_call1(vm, tuple_items(parts)[0], argument));
    if (!vm->aborting && !idem_error_matches(vm, &idem_keyboard_interrupt) &&
        !idem_error_matches(vm, &idem_system_exit))
        idem_error_report_ignored(vm, "in the event handler", tuple_items(parts)[0]);
    idem_release(vm, argument);
    idem_release(vm, parts);
}

static void report_losses(idem_vm *vm, idem_event_queue *queue)
{
    size_t count = queue->lost - queue->lost_reported;
    if (!count || vm->exception)
        return;
    queue->lost_reported += (uint32_t)count;
    idem_value text = idem_str_format(vm, "The event queue was full: %z lost\n", count);
    if (!text || !idem_stream_write(vm, NAME(stderr), str_data(text), str_size(text)))
        idem_error_catch(vm, &idem_exception_type);
    idem_release(vm, text);
}

/* At most one queue's worth, so that the script goes on however fast events come. */
static bool run_events(idem_vm *vm)
{
    idem_event_queue *queue = &vm->session.events;
    if (queue->handling)
        return true;
    queue->handling = true;
    for (uint32_t i = 0; i <= queue->mask && !vm->exception && !vm->aborting && idem_events_waiting(vm);
         i++) {
        volatile idem_event *slot = oldest_slot(queue);
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
        idem_event taken = *slot;
        slot->filled = false;
        __atomic_thread_fence(__ATOMIC_RELEASE);
        queue->taken++;
        handle(vm, taken.event, taken.data);
    }
    report_losses(vm, queue);
    queue->handling = false;
    return !vm->exception;
}

bool idem_events_set_handler(idem_vm *vm, uint16_t event, idem_value handler, idem_value argument)
{
    idem_value *handlers = &vm->session.handlers;
    vm->session.events.run = run_events;
    if (!*handlers && !(*handlers = idem_dict_new(vm, 0)))
        return false;
    idem_value key = idem_int_new(vm, event), parts[] = { handler, argument };
    bool done =
        key && (handler ? idem_dict_set_taken(vm, *handlers, key, idem_tuple_new(vm, parts, argument ? 2 : 1))
                        : idem_dict_delete(vm, *handlers, key) >= 0);
    idem_release(vm, key);
    return done;
}

static idem_value step_run_events(idem_vm *vm, const idem_job *job UNUSED)
{
    return run_events(vm) ? NONE : NULL;
}

idem_status idem_run_events(idem_vm *vm)
{
    return idem_perform(vm, &(idem_job){ .step = step_run_events }, NULL);
}

static idem_value step_set_handler(idem_vm *vm, const idem_job *job)
{
    if (job->target && !idem_obj_is_callable(vm, job->target))
        return idem_raise_type_error(vm, "'%T' object is not callable", job->target);
    return idem_events_set_handler(vm, (uint16_t)job->variant, job->target, job->count ? job->args[0] : NULL)
               ? NONE
               : NULL;
}

idem_status idem_set_handler(idem_vm *vm, uint16_t event, idem_value handler, idem_value argument)
{
    idem_job job = { .step = step_set_handler,
                     .target = handler,
                     .args = &argument,
                     .count = argument != NULL,
                     .variant = event };
    return idem_perform(vm, &job, NULL);
}
