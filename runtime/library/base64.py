"""Base 64 and base 16."""

import binascii


def _bytes(s: bytes | str) -> bytes:
    return s.encode("ascii") if isinstance(s, str) else bytes(s)


def b64encode(s: bytes, altchars: bytes | None = None) -> bytes:
    return binascii.b2a_base64(s, newline=False).translate(altchars and bytes.maketrans(b"+/", altchars))


def b64decode(s: bytes | str, altchars: bytes | None = None, validate: bool = False) -> bytes:
    s = _bytes(s).translate(altchars and bytes.maketrans(_bytes(altchars), b"+/"))
    return binascii.a2b_base64(s, strict_mode=validate)


def urlsafe_b64encode(s: bytes) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: bytes | str) -> bytes:
    return b64decode(s, b"-_")


def b16encode(s: bytes) -> bytes:
    return binascii.hexlify(s).upper()


def b16decode(s: bytes | str, casefold: bool = False) -> bytes:
    if not casefold and s != s.upper():
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(s)
