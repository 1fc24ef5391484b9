/* The binascii module: hexadecimal, base64 and checksums. */
#include "object/exceptions/exception.h"
#include "object/functions/module.h"
#include "object/numbers/number.h"
#include "object/operations.h"
#include "object/text/bytes.h"
#include "object/text/str.h"
#include "object/text/text_methods.h"

#if IDEM_FULL

static const idem_member error_members[] = { CONSTANT(__module__, NAME(binascii)), END_OF_MEMBERS };
static const idem_type error_type = { STATIC_EXCEPTION(Error, &idem_value_error), .members = error_members };

static const char base64_digits[64] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* Accepts what is bytes-like, or a str of ASCII. */
static bool get_encoded(idem_vm *vm, idem_value value, idem_buffer *buffer)
{
    if (is_str(value) && !has_flag(value, STR_ASCII))
        return idem_raise_value_error(vm, "string argument should contain only ASCII characters");
    return idem_get_bytes(vm, value, buffer);
}

/* Whether a loop that writes may take another step. */
static bool spend_on_step(idem_writer *out)
{
    out->failed = out->failed || !spend(out->vm, 2);
    return !out->failed;
}

static NATIVE(binascii_hexlify)
{
    idem_value text = idem_bytes_hex(vm, args, 0);
    if (text)
        idem_replace(vm, &text, idem_bytes_new(vm, str_data(text), str_size(text)));
    return text;
}

static NATIVE(binascii_unhexlify)
{
    idem_buffer text;
    if (!get_encoded(vm, args[0], &text))
        return NULL;
    if (text.size % 2 != 0)
        return idem_raise(vm, &error_type, "Odd-length string");
    idem_writer out;
    idem_writer_init(&out, vm);
    for (size_t i = 0; i < text.size && spend_on_step(&out); i += 2) {
        unsigned high = idem_digit_value((char)text.data[i]), low = idem_digit_value((char)text.data[i + 1]);
        if ((high | low) >= 16)
            idem_writer_raise(&out, &error_type, "Non-hexadecimal digit found");
        idem_write_byte(&out, (char)(high << 4 | low));
    }
    return idem_writer_finish_bytes(&out);
}

static NATIVE(binascii_to_base64)
{
    idem_buffer source;
    int newline = args[1] ? idem_obj_truth(vm, args[1]) : 1;
    if (newline < 0 || !idem_get_buffer(vm, args[0], &source, false))
        return NULL;
    idem_writer out;
    idem_writer_init(&out, vm);
    for (size_t start = 0; start < source.size && spend_on_step(&out); start += 3) {
        uint32_t bits = 0;
        for (size_t i = start; i < start + 3; i++)
            bits = bits << 8 | (i < source.size ? source.data[i] : 0);
        for (size_t i = start; i < start + 4; i++, bits <<= 6)
            idem_write_byte(&out, i <= source.size ? base64_digits[bits >> 18 & 63] : '=');
    }
    if (newline)
        idem_write_byte(&out, '\n');
    return idem_writer_finish_bytes(&out);
}

static NATIVE(binascii_from_base64)
{
    idem_buffer text;
    int strict = args[1] ? idem_obj_truth(vm, args[1]) : 0;
    if (strict < 0 || !get_encoded(vm, args[0], &text))
        return NULL;
    idem_writer out;
    idem_writer_init(&out, vm);
    size_t count = 0, padding = 0; /* the digits so far, and the = signs since the last of them */
    uint32_t bits = 0;
    for (size_t i = 0; i < text.size && spend_on_step(&out); i++) {
        const char *digit = memchr(base64_digits, text.data[i], sizeof base64_digits);
        bool pads = text.data[i] == '=';
        if (strict && (digit ? padding > 0 : !pads || padding >= -count % 4))
            idem_writer_raise(&out, &error_type,
                              digit || pads ? "Incorrect padding" : "Only base64 data is allowed");
        padding = digit ? 0 : padding + pads;
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - base64_digits);
            if (count++ % 4 != 0)
                idem_write_byte(&out, (char)(bits >> 2 * (-count % 4)));
        }
    }
    if (count % 4 == 1)
        idem_writer_raise(&out, &error_type,
                          "Invalid base64-encoded string: number of data characters (%z) cannot be 1 more "
                          "than a multiple of 4",
                          count);
    else if (padding < -count % 4)
        idem_writer_raise(&out, &error_type, "Incorrect padding");
    return idem_writer_finish_bytes(&out);
}

/* The CRC of zip and Ethernet, four bits at a time. */
static uint32_t crc32_step(uint32_t crc, uint8_t byte)
{
    static const uint32_t remainders[16] = {
        0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
        0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C,
    };
    crc = ~crc ^ byte;
    crc = crc >> 4 ^ remainders[crc & 15];
    return ~(crc >> 4 ^ remainders[crc & 15]);
}

/* The CRC of XMODEM, whose polynomial is x**16 + x**12 + x**5 + 1. */
static uint32_t crc16_step(uint32_t crc, uint8_t byte)
{
    uint32_t top = crc >> 8 ^ byte;
    top ^= top >> 4;
    return (crc << 8 ^ top << 12 ^ top << 5 ^ top) & UINT16_MAX;
}

/* The variant is the checksum's width. */
static NATIVE(binascii_checksum)
{
    idem_value start = args[1] ? idem_to_index(vm, args[1]) : SMALL_INT(0);
    if (!start)
        return NULL;
    uint32_t crc = (uint32_t)idem_int_low_bits(start) & UINT32_MAX >> (32 - variant);
    idem_release(vm, start);
    idem_buffer source;
    if (!idem_get_buffer(vm, args[0], &source, false))
        return NULL;
    for (size_t i = 0; i < source.size; i++) {
        crc = variant == 32 ? crc32_step(crc, source.data[i]) : crc16_step(crc, source.data[i]);
        if (i % 16 == 0 && !spend(vm, 8))
            return NULL;
    }
    return idem_int_from_u64(vm, crc);
}

static const idem_member binascii_members[] = {
    FUNCTION(hexlify, binascii_hexlify, 1, 3, .keywords = "data sep bytes_per_sep"),
    FUNCTION(b2a_hex, binascii_hexlify, 1, 3, .keywords = "data sep bytes_per_sep"),
    FUNCTION(unhexlify, binascii_unhexlify, 1, 1),
    FUNCTION(a2b_hex, binascii_unhexlify, 1, 1),
    FUNCTION(b2a_base64, binascii_to_base64, 1, 2, .keywords = "_ * newline"),
    FUNCTION(a2b_base64, binascii_from_base64, 1, 2, .keywords = "_ * strict_mode"),
    FUNCTION(crc32, binascii_checksum, 1, 2, .variant = 32),
    FUNCTION(crc_hqx, binascii_checksum, 2, 2, .variant = 16),
    CONSTANT(Error, &error_type),
    END_OF_MEMBERS,
};

const idem_module idem_binascii_module = STATIC_MODULE(binascii, binascii_members);

#endif
