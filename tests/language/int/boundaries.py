# Every operator agrees with itself and with CPython on both sides of 32 and 64 bits.
edges = [sign * (2 ** bits + step) for bits in (0, 31, 32, 63, 64, 96) for step in (-1, 0) for sign in (1, -1)]
for a in edges:
    digest = 0
    for b in edges:
        results = [a + b, a - b, a * b, a & b, a | b, a ^ b, a < b, a == b]
        if b:
            results += divmod(a, b)
            assert (a // b) * b + a % b == a
        for result in results:
            digest = (digest * 31 + result) % 1000000007
    print(a, -a, ~a, abs(a), a << 33, a >> 1, a >> 64, a.bit_length(), digest)
