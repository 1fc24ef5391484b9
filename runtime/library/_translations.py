"""str.maketrans."""


def _pairs(first: str, second: str) -> object:
    for text in first, second:
        if not isinstance(text, str):
            raise TypeError(f"must be str, not {type(text).__name__}")
    if len(first) != len(second):
        raise ValueError("maketrans() arguments have the wrong length")
    return zip(map(ord, first), map(ord, second))


def maketrans(source: str | dict, target: object = ..., dropped: str = "", /) -> dict:
    if target is ...:
        if type(source) is not dict or not all(isinstance(key, (int, str)) for key in source):
            raise TypeError("maketrans() takes a dict or two strings")
        return {key if isinstance(key, int) else next(_pairs(key, "?"))[0]: source[key] for key in source}
    return dict(_pairs(source, target)) | {key: None for key, _ in _pairs(dropped, dropped)}
