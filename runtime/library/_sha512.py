"""The compression function of SHA-512, for hashlib."""

_MASK = (1 << 64) - 1


def _fractions(count: int, power: int) -> bytes:
    """The first 64 bits of the fractions of the roots of the first primes."""
    primes = [number for number in range(2, 410) if all(number % factor for factor in range(2, number))]
    words = b""
    for prime in primes[:count]:
        guess = int(prime ** (1 / power) * _MASK)  # one step of Newton's method supplies its last bits
        words += (((power - 1) * guess + (prime << 64 * power) // guess ** (power - 1)) // power
                  & _MASK).to_bytes(8)
    return words


_INITIAL_STATE, _ROUND_CONSTANTS = _fractions(8, 2), _fractions(80, 3)


def _words(data: bytes) -> list:
    return [int.from_bytes(data[start:start + 8]) for start in range(0, len(data), 8)]


def _mix(word: int, first: int, second: int, third: int, shifts: bool = False) -> int:
    """Rotates by three distances, or shifts by the last."""
    twice = word << 64 | word
    return twice >> first ^ twice >> second ^ (word if shifts else twice) >> third


def compress(state: bytes | None, data: bytes) -> bytes:
    state = _words(state or _INITIAL_STATE)
    for start in range(0, len(data), 128):
        a, b, c, d, e, f, g, h = state
        words = _words(data[start:start + 128])
        for constant in _words(_ROUND_CONSTANTS):
            words.append(words[0] + _mix(words[1], 1, 8, 7, True) + words[9]
                         + _mix(words[14], 19, 61, 6, True) & _MASK)
            total = h + _mix(e, 14, 18, 41) + (e & f ^ ~e & g) + constant + words.pop(0)
            newest = total + _mix(a, 28, 34, 39) + (a & b | c & (a | b))
            a, b, c, d, e, f, g, h = newest & _MASK, a, b, c, d + total & _MASK, e, f, g
        state = [sum(pair) & _MASK for pair in zip(state, (a, b, c, d, e, f, g, h))]
    return b"".join([word.to_bytes(8) for word in state])
