/* _hashlib: the compression function of SHA-256. See FIPS 180-4; library/hashlib.py does the rest. */
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/text/bytes.h"
#include "object/text/str.h"

#if IDEM_FULL

enum { STATE_WORDS = 8, BLOCK_WORDS = 16, WORD_SIZE = 4, BLOCK_SIZE = BLOCK_WORDS * WORD_SIZE };

/* The fractions of the square roots and cube roots of the first primes. */
static const uint32_t initial_state[STATE_WORDS] = { 0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                                                     0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19 };
static const uint32_t round_constants[] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2,
};

static ALWAYS_INLINE uint32_t rotate(uint32_t word, unsigned distance)
{
    return word >> distance | word << (32 - distance);
}

static void read_words(uint32_t *words, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count * WORD_SIZE; i++)
        words[i / WORD_SIZE] = words[i / WORD_SIZE] << 8 | (uint8_t)bytes[i];
}

static void compress_block(uint32_t *state, const char *block)
{
    uint32_t schedule[BLOCK_WORDS] = { 0 }, v[STATE_WORDS];
    read_words(schedule, block, BLOCK_WORDS);
    memcpy(v, state, sizeof v);
    for (size_t i = 0; i < COUNT_OF(round_constants); i++) {
        uint32_t a = v[0], e = v[4], *input = &schedule[i % BLOCK_WORDS];
        uint32_t early = schedule[(i + 1) % BLOCK_WORDS], late = schedule[(i + 14) % BLOCK_WORDS];
        uint32_t sum = v[7] + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & v[5]) ^ (~e & v[6])) +
                       *input + round_constants[i];
        *input += (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                  (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10) + schedule[(i + 9) % BLOCK_WORDS];
        for (size_t j = STATE_WORDS - 1; j > 0; j--)
            v[j] = v[j - 1];
        v[4] += sum;
        v[0] = sum + (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & v[2]) | (v[3] & (a | v[2])));
    }
    for (size_t i = 0; i < STATE_WORDS; i++)
        state[i] += v[i];
}

/* compress(state, blocks) gives the next state. The first is None, and the others are big-endian bytes. */
static NATIVE(hashlib_compress)
{
    uint32_t state[STATE_WORDS];
    uint8_t result[sizeof state];
    memcpy(state, initial_state, sizeof state);
    if (kind_of(args[0]) == KIND_BYTES && str_size(args[0]) == sizeof state)
        read_words(state, str_data(args[0]), STATE_WORDS);
    if (kind_of(args[1]) != KIND_BYTES)
        return idem_raise_type_error(vm, "invalid argument");
    for (size_t done = 0; done + BLOCK_SIZE <= str_size(args[1]); done += BLOCK_SIZE) {
        compress_block(state, str_data(args[1]) + done);
        if (!spend(vm, 2 * BLOCK_SIZE))
            return NULL;
    }
    for (size_t i = 0; i < sizeof result; i++)
        result[i] = (uint8_t)(state[i / WORD_SIZE] >> 8 * (WORD_SIZE - 1 - i % WORD_SIZE));
    return idem_bytes_new(vm, result, sizeof result);
}

static const idem_member hashlib_members[] = { FUNCTION(compress, hashlib_compress, 2, 2), END_OF_MEMBERS };

const idem_module idem__hashlib_module = STATIC_MODULE(_hashlib, hashlib_members);

#endif
