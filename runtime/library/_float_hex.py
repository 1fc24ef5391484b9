"""float.hex and float.fromhex."""


def hex(self: float, /) -> str:
    value, text = float.__abs__(self), float.__repr__(self)
    if value - value:  # an infinity or a NaN
        return text
    sign = "-" * (text < "0")
    if not value:
        return sign + "0x0.0p+0"
    top, bottom = value.as_integer_ratio()
    exponent = max(top.bit_length() - bottom.bit_length(), -1022)
    digits = f"{(top << 1074) // bottom >> 1022 + exponent:014x}"
    return f"{sign}0x{digits[0]}.{digits[1:]}p{exponent:+}"


def _unsigned(text: str) -> str:
    return text[text.startswith(("+", "-")):]


def fromhex(cls: type, text: str, /) -> float:
    if not isinstance(text, str):
        raise TypeError(f"fromhex() argument must be str, not {type(text).__name__}")
    text = text.strip(" \t\n\r\v\f").lower()
    if _unsigned(text) in ("inf", "infinity", "nan"):
        return cls(float(text))
    mantissa, scaled, exponent = _unsigned(text).removeprefix("0x").partition("p")
    whole, _, fraction = mantissa.partition(".")
    digits = whole + fraction
    if (not digits or digits.strip("0123456789abcdef") or not text.isascii()
            or scaled and not _unsigned(exponent).isdigit()):
        raise ValueError("invalid hexadecimal floating-point string")
    top = int(digits, 16)
    exponent = max(-1100 - top.bit_length(), min(int(exponent or 0) - 4 * len(fraction), 1100))
    try:
        value = (top << max(exponent, 0)) / (1 << max(-exponent, 0))
    except OverflowError:
        raise OverflowError("hexadecimal value too large to represent as a float") from None
    return cls(-value if text[0] == "-" else value)
