/* The _random module: the Mersenne Twister MT19937, seeded and read as CPython does it, so that a seed gives
 * the same sequence. The distributions are in library/random.py. */
#include "memory/heap.h"
#include "object/containers/sequence.h"
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/big_int.h"
#include "object/numbers/float.h"
#include "object/operations.h"

#if IDEM_FULL

enum { WORD_COUNT = 624, FAR_WORD = 397 };

typedef struct {
    uint32_t words[WORD_COUNT + 1]; /* the last is how many of the others have been used */
} twister;

typedef struct {
    idem_typed typed;
    twister *state; /* a raw block; NULL until the first use, and after seeding with None */
} generator;

static void seed_with_key(idem_vm *vm, twister *state, const uint32_t *key, size_t key_size)
{
    uint32_t *words = state->words;
    words[0] = 19650218;
    for (uint32_t i = 1; i < WORD_COUNT; i++)
        words[i] = 1812433253 * (words[i - 1] ^ words[i - 1] >> 30) + i;
    /* One pass mixes the key in, and a second spreads it. */
    size_t keyed_steps = key_size > WORD_COUNT ? key_size : WORD_COUNT;
    for (uint32_t step = 0, place = 0, i = 1; step < keyed_steps + WORD_COUNT - 1 && carry_on_at(vm, step);
         step++) {
        uint32_t previous = words[i - 1] ^ words[i - 1] >> 30;
        words[i] = step < keyed_steps ? (words[i] ^ previous * 1664525) + key[place] + place
                                      : (words[i] ^ previous * 1566083941) - i;
        if (++place == key_size)
            place = 0;
        if (++i == WORD_COUNT) {
            words[0] = words[WORD_COUNT - 1];
            i = 1;
        }
    }
    words[0] = UINT32_C(1) << 31;
    words[WORD_COUNT] = WORD_COUNT;
}

static uint32_t next_word(twister *state)
{
    uint32_t *words = state->words;
    if (words[WORD_COUNT] >= WORD_COUNT) {
        words[WORD_COUNT] = 0;
        for (size_t i = 0; i < WORD_COUNT; i++) {
            uint32_t joined =
                (words[i] & ~(uint32_t)INT32_MAX) | (words[i + 1 < WORD_COUNT ? i + 1 : 0] & INT32_MAX);
            size_t far = i + FAR_WORD - (i + FAR_WORD < WORD_COUNT ? 0 : WORD_COUNT);
            words[i] = words[far] ^ joined >> 1 ^ (-(joined & 1) & 0x9908B0DF);
        }
    }
    uint32_t word = words[words[WORD_COUNT]++];
    word ^= word >> 11;
    word ^= word << 7 & 0x9D2C5680;
    word ^= word << 15 & 0xEFC60000;
    return word ^ word >> 18;
}

/* With no seed, all that a bare chip offers is the time and an address. */
static twister *state_of(idem_vm *vm, idem_value self)
{
    generator *source = (generator *)self;
    if (!source->state && (source->state = idem_raw_new(vm, sizeof(twister)))) {
        const idem_config *config = &vm->session.config;
        uint32_t key[] = { config->clock_us ? (uint32_t)config->clock_us(config->context) : 0,
                           (uint32_t)(uintptr_t)self, (uint32_t)vm->budget };
        seed_with_key(vm, source->state, key, COUNT_OF(key));
    }
    return source->state;
}

static void generator_destroy(idem_vm *vm, idem_value self)
{
    idem_raw_free(vm, ((generator *)self)->state, sizeof(twister));
    ((generator *)self)->state = NULL;
}

/* Takes None or an int. */
static NATIVE(generator_seed)
{
    if (args[1] == NONE) {
        generator_destroy(vm, args[0]);
        return NONE;
    }
    idem_value seed = idem_to_index(vm, args[1]);
    twister *state = seed ? state_of(vm, args[0]) : NULL;
    if (state) {
        idem_digits key;
        idem_digits_view(&key, seed);
        seed_with_key(vm, state, key.digits, key.count ? key.count : 1);
    }
    idem_release(vm, seed);
    return state && spend(vm, 1) ? NONE : NULL;
}

static NATIVE(generator_random)
{
    twister *state = state_of(vm, args[0]);
    if (!state)
        return NULL;
    uint32_t high = next_word(state) >> 5, low = next_word(state) >> 6;
    return idem_float_new(vm, (int32_t)high * 0x1p-27 + (int32_t)low * 0x1p-53);
}

static NATIVE(generator_bits)
{
    int32_t count;
    if (!idem_to_int32(vm, args[1], &count))
        return NULL;
    if (count < 0)
        return idem_raise_value_error(vm, "Cannot convert negative int");
    twister *state = state_of(vm, args[0]);
    if (state && count > 0 && count <= DIGIT_BITS)
        return idem_int_from_u64(vm, next_word(state) >> (DIGIT_BITS - count));
    idem_digits number;
    if (!state || !idem_digits_new(vm, &number, (size_t)count / DIGIT_BITS + 1))
        return NULL;
    for (; count > 0; count -= DIGIT_BITS) {
        number.digits[number.count++] = next_word(state) >> (count < DIGIT_BITS ? DIGIT_BITS - count : 0);
        if (!spend(vm, 1)) {
            idem_digits_free(vm, &number);
            return NULL;
        }
    }
    return idem_digits_finish(vm, &number);
}

static bool generator_buffer(idem_vm *vm, idem_value self, idem_buffer *buffer)
{
    buffer->data = (uint8_t *)state_of(vm, self);
    buffer->size = sizeof(twister);
    buffer->writable = true;
    return buffer->data != NULL;
}

static CONSTRUCTOR(generator_construct)
{
    return idem_object_new(vm, type, 0);
}

static const idem_type generator_type;

static const idem_member generator_members[] = {
    METHOD(&generator_type, random, generator_random, 0, 0),
    METHOD(&generator_type, getrandbits, generator_bits, 1, 1),
    METHOD(&generator_type, seed, generator_seed, 1, 1),
    END_OF_MEMBERS,
};

/* The state is lent as a buffer, for getstate and setstate. Any content is safe. */
static const idem_slots generator_slots = { .destroy = generator_destroy, .buffer = generator_buffer };

static const idem_type generator_type = {
    STATIC_TYPE(Random, KIND_OTHER, generator, 0),
    .flags = TYPE_SUBCLASSABLE,
    .slots = &generator_slots,
    .members = generator_members,
    .construct = generator_construct,
};

static const idem_member random_members[] = { CONSTANT(Random, &generator_type), END_OF_MEMBERS };

const idem_module idem__random_module = STATIC_MODULE(_random, random_members);

#endif
