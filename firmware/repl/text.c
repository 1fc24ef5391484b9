/* The buffer for text on its way in. It borrows from the instance's heap, since a small board has no RAM to
 * set aside for the largest script, and grows in small steps for the same reason. */
#include "memory/heap.h"
#include "object/exceptions/exception.h"
#include "repl/internal.h"

enum { SMALLEST_STEP = 32 };

text_buffer text;

void text_attach(idem_vm *vm)
{
    text.vm = vm;
    text.data = text.first;
    text.size = 0;
    text.capacity = sizeof text.first;
    text.overflowed = false;
}

void text_clear(void)
{
    if (text.data != text.first)
        idem_raw_free(text.vm, text.data, text.capacity);
    text_attach(text.vm);
}

static bool resize(size_t capacity)
{
    bool moving = text.data == text.first;
    char *data = moving ? idem_raw_new(text.vm, capacity)
                        : idem_raw_resize(text.vm, text.data, text.capacity, capacity);
    if (!data) {
        idem_release(text.vm, idem_error_take(text.vm));
        return false;
    }
    if (moving)
        memcpy(data, text.first, text.size);
    text.data = data;
    text.capacity = capacity;
    return true;
}

void text_trim(void)
{
    if (text.data != text.first && text.size)
        resize(text.size);
}

bool text_insert(size_t position, char byte)
{
    if (text.size == text.capacity && !text.overflowed)
        text.overflowed = !resize(text.size + text.size / 8 + SMALLEST_STEP);
    if (text.overflowed)
        return false;
    memmove(text.data + position + 1, text.data + position, text.size++ - position);
    text.data[position] = byte;
    return true;
}

bool text_append(char byte)
{
    return text_insert(text.size, byte);
}

void text_remove(size_t start, size_t end)
{
    memmove(text.data + start, text.data + end, text.size - end);
    text.size -= end - start;
}
