/* The hashlib module: SHA-256, and SHA-512, with which `random` reads a text seed. See FIPS 180-4.
 *
 * The constants of SHA-256 are the high halves of those of SHA-512, so one table serves both. */
#include "object/bytes.h"
#include "object/exception.h"
#include "object/int.h"
#include "object/module.h"
#include "object/str.h"
#include "object/text_methods.h"

#if IDEM_FULL

enum { STATE_WORDS = 8, BLOCK_WORDS = 16, SHA256_WORD_SIZE = 4, SHA512_WORD_SIZE = 8 };

/* The fractions of the square roots and cube roots of the first primes. */
static const uint64_t initial_state[STATE_WORDS] = {
    0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
    0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
};
static const uint64_t round_constants[] = {
    0x428A2F98D728AE22, 0x7137449123EF65CD, 0xB5C0FBCFEC4D3B2F, 0xE9B5DBA58189DBBC, 0x3956C25BF348B538,
    0x59F111F1B605D019, 0x923F82A4AF194F9B, 0xAB1C5ED5DA6D8118, 0xD807AA98A3030242, 0x12835B0145706FBE,
    0x243185BE4EE4B28C, 0x550C7DC3D5FFB4E2, 0x72BE5D74F27B896F, 0x80DEB1FE3B1696B1, 0x9BDC06A725C71235,
    0xC19BF174CF692694, 0xE49B69C19EF14AD2, 0xEFBE4786384F25E3, 0x0FC19DC68B8CD5B5, 0x240CA1CC77AC9C65,
    0x2DE92C6F592B0275, 0x4A7484AA6EA6E483, 0x5CB0A9DCBD41FBD4, 0x76F988DA831153B5, 0x983E5152EE66DFAB,
    0xA831C66D2DB43210, 0xB00327C898FB213F, 0xBF597FC7BEEF0EE4, 0xC6E00BF33DA88FC2, 0xD5A79147930AA725,
    0x06CA6351E003826F, 0x142929670A0E6E70, 0x27B70A8546D22FFC, 0x2E1B21385C26C926, 0x4D2C6DFC5AC42AED,
    0x53380D139D95B3DF, 0x650A73548BAF63DE, 0x766A0ABB3C77B2A8, 0x81C2C92E47EDAEE6, 0x92722C851482353B,
    0xA2BFE8A14CF10364, 0xA81A664BBC423001, 0xC24B8B70D0F89791, 0xC76C51A30654BE30, 0xD192E819D6EF5218,
    0xD69906245565A910, 0xF40E35855771202A, 0x106AA07032BBD1B8, 0x19A4C116B8D2D0C8, 0x1E376C085141AB53,
    0x2748774CDF8EEB99, 0x34B0BCB5E19B48A8, 0x391C0CB3C5C95A63, 0x4ED8AA4AE3418ACB, 0x5B9CCA4F7763E373,
    0x682E6FF3D6B2B8A3, 0x748F82EE5DEFB2FC, 0x78A5636F43172F60, 0x84C87814A1F0AB72, 0x8CC702081A6439EC,
    0x90BEFFFA23631E28, 0xA4506CEBDE82BDE9, 0xBEF9A3F7B2C67915, 0xC67178F2E372532B, 0xCA273ECEEA26619C,
    0xD186B8C721C0C207, 0xEADA7DD6CDE0EB1E, 0xF57D4F7FEE6ED178, 0x06F067AA72176FBA, 0x0A637DC5A2C898A6,
    0x113F9804BEF90DAE, 0x1B710B35131C471B, 0x28DB77F523047D84, 0x32CAAB7B40C72493, 0x3C9EBE0A15C9BEBC,
    0x431D67C49C100D4C, 0x4CC5D4BECB3E42B6, 0x597F299CFC657E2A, 0x5FCB6FAB3AD6FAEC, 0x6C44198C4A475817,
};

typedef struct {
    uint64_t words[STATE_WORDS]; /* SHA-256 uses the low halves */
    uint64_t size;               /* of the message so far, in bytes */
    size_t word_size;
    uint8_t block[BLOCK_WORDS * SHA512_WORD_SIZE];
} hash_state;

typedef struct {
    idem_typed typed;
    hash_state state;
} hash_object;

#define ROTATE(x, distance) ((x) >> (distance) | (x) << (sizeof(x) * 8 - (distance)))
#define ROTATE_THRICE(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ ROTATE(x, c))
#define ROTATE_AND_SHIFT(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ (x) >> (c))
#define APPLY(mix, x, ...) mix(x, __VA_ARGS__)
#define DISTANCES(a, b, c) a, b, c

/* The two algorithms differ only in their word, their number of rounds and the distances that they rotate. */
#define DEFINE_COMPRESS(name, word, rounds, of_early, of_late, of_a, of_e) \
    static void name(hash_state *state) \
    { \
        word schedule[BLOCK_WORDS] = { 0 }, v[STATE_WORDS]; \
        for (size_t i = 0; i < sizeof schedule; i++) \
            schedule[i / sizeof(word)] = schedule[i / sizeof(word)] << 8 | state->block[i]; \
        for (size_t i = 0; i < STATE_WORDS; i++) \
            v[i] = (word)state->words[i]; \
        for (size_t i = 0; i < (rounds); i++) { \
            word a = v[0], e = v[4], *input = &schedule[i % BLOCK_WORDS]; \
            word sum = v[7] + APPLY(ROTATE_THRICE, e, DISTANCES of_e) + ((e & v[5]) ^ (~e & v[6])) + \
                       *input + (word)(round_constants[i] >> (64 - 8 * sizeof(word))); \
            *input += APPLY(ROTATE_AND_SHIFT, schedule[(i + 1) % BLOCK_WORDS], DISTANCES of_early) + \
                      APPLY(ROTATE_AND_SHIFT, schedule[(i + 14) % BLOCK_WORDS], DISTANCES of_late) + \
                      schedule[(i + 9) % BLOCK_WORDS]; \
            for (size_t j = STATE_WORDS - 1; j > 0; j--) \
                v[j] = v[j - 1]; \
            v[4] += sum; \
            v[0] = sum + APPLY(ROTATE_THRICE, a, DISTANCES of_a) + ((a & v[2]) | (v[3] & (a | v[2]))); \
        } \
        for (size_t i = 0; i < STATE_WORDS; i++) \
            state->words[i] += v[i]; \
    }

DEFINE_COMPRESS(compress_sha256, uint32_t, 64, (7, 18, 3), (17, 19, 10), (2, 13, 22), (6, 11, 25))
DEFINE_COMPRESS(compress_sha512, uint64_t, 80, (1, 8, 7), (19, 61, 6), (28, 34, 39), (14, 18, 41))

static size_t block_position(const hash_state *state)
{
    return (size_t)state->size & (state->word_size * BLOCK_WORDS - 1);
}

static void add_byte(hash_state *state, uint8_t byte)
{
    state->block[block_position(state)] = byte;
    state->size++;
    if (block_position(state) == 0)
        (state->word_size == SHA256_WORD_SIZE ? compress_sha256 : compress_sha512)(state);
}

static hash_state *state_of(idem_value hash)
{
    return &((hash_object *)hash)->state;
}

static bool update(idem_vm *vm, idem_value hash, idem_value data)
{
    idem_buffer buffer;
    if (is_str(data))
        return idem_raise_type_error(vm, "Strings must be encoded before hashing");
    if (!idem_get_buffer(vm, data, &buffer, false))
        return false;
    for (size_t i = 0; i < buffer.size; i++) {
        add_byte(state_of(hash), buffer.data[i]);
        if (!spend(vm, 2))
            return false;
    }
    return true;
}

static NATIVE(hash_update)
{
    return update(vm, args[0], args[1]) ? NONE : NULL;
}

enum { AS_BYTES, AS_HEX };

static NATIVE(hash_digest)
{
    hash_state state = *state_of(args[0]);
    uint64_t bits = state.size * 8;
    size_t word_size = state.word_size;
    add_byte(&state, 0x80);
    while (block_position(&state) != (BLOCK_WORDS - 2) * word_size)
        add_byte(&state, 0);
    for (size_t i = 2 * word_size; i-- > 0;)
        add_byte(&state, i < sizeof bits ? (uint8_t)(bits >> 8 * i) : 0);
    for (size_t i = 0; i < STATE_WORDS * word_size; i++)
        state.block[i] = (uint8_t)(state.words[i / word_size] >> 8 * (word_size - 1 - i % word_size));
    idem_value digest = idem_bytes_new(vm, state.block, STATE_WORDS * word_size);
    if (digest && variant == AS_HEX)
        idem_replace(vm, &digest, idem_bytes_hex(vm, (const idem_value[]){ digest, NULL, NULL }, 0));
    return digest;
}

static const idem_type hash_type;

static NATIVE(hash_copy)
{
    idem_value copy = idem_object_new(vm, &hash_type, 0);
    if (copy)
        *state_of(copy) = *state_of(args[0]);
    return copy;
}

/* The variant is the size in words. */
static NATIVE(hash_size)
{
    return SMALL_INT(state_of(args[0])->word_size * (size_t)variant);
}

static NATIVE(hash_name)
{
    return state_of(args[0])->word_size == SHA256_WORD_SIZE ? NAME(sha256) : NAME(sha512);
}

static const idem_member hash_members[] = {
    METHOD(&hash_type, update, hash_update, 1, 1),
    METHOD(&hash_type, digest, hash_digest, 0, 0, .variant = AS_BYTES),
    METHOD(&hash_type, hexdigest, hash_digest, 0, 0, .variant = AS_HEX),
    METHOD(&hash_type, copy, hash_copy, 0, 0),
    PROPERTY(&hash_type, name, hash_name, 0),
    PROPERTY(&hash_type, digest_size, hash_size, STATE_WORDS),
    PROPERTY(&hash_type, block_size, hash_size, BLOCK_WORDS),
    END_OF_MEMBERS,
};

static const idem_type hash_type = {
    STATIC_TYPE(HASH, KIND_OTHER, hash_object, 0),
    .slots = &idem_no_slots,
    .members = hash_members,
};

/* The variant is the size of a word. */
static NATIVE(hashlib_start)
{
    idem_value hash = idem_object_new(vm, &hash_type, 0);
    if (!hash)
        return NULL;
    state_of(hash)->word_size = (size_t)variant;
    for (size_t i = 0; i < STATE_WORDS; i++)
        state_of(hash)->words[i] = variant == SHA256_WORD_SIZE ? initial_state[i] >> 32 : initial_state[i];
    if (args[0] && !update(vm, hash, args[0]))
        idem_replace(vm, &hash, NULL);
    return hash;
}

static NATIVE(hashlib_new)
{
    if (!idem_expect_str(vm, args[0], "name"))
        return NULL;
    bool is_sha256 = idem_str_equal(args[0], NAME(sha256));
    if (!is_sha256 && !idem_str_equal(args[0], NAME(sha512)))
        return idem_raise_value_error(vm, "unsupported hash type %S", args[0]);
    return hashlib_start(vm, args + 1, is_sha256 ? SHA256_WORD_SIZE : SHA512_WORD_SIZE);
}

static const idem_member hashlib_members[] = {
    FUNCTION(sha256, hashlib_start, 0, 2, .keywords = "data * usedforsecurity", .variant = SHA256_WORD_SIZE),
    FUNCTION(sha512, hashlib_start, 0, 2, .keywords = "data * usedforsecurity", .variant = SHA512_WORD_SIZE),
    FUNCTION(new, hashlib_new, 1, 3, .keywords = "name data * usedforsecurity"),
    END_OF_MEMBERS,
};

const idem_module idem_hashlib_module = STATIC_MODULE(hashlib, hashlib_members);

#endif
