import re

from fields import REFUSALS, attempt, split, text

ERRORS = REFUSALS + (re.error,)


def check_pattern(source, subject, replacement):
    assert re.fullmatch(re.escape(subject), subject)
    pattern = attempt(re.compile, source, refusals=ERRORS)
    if pattern is None:
        return
    for match in pattern.finditer(subject):
        assert match.group() == subject[match.start():match.end()]
        repr((match, match.groups(), match.groupdict(), match.lastgroup))
    pattern.fullmatch(subject, 1, len(subject) - 1)
    pattern.split(subject)
    attempt(pattern.sub, replacement, subject, refusals=ERRORS)


def check(data):
    fields = split(data, 3)
    check_pattern(*fields)
    check_pattern(*map(text, fields))
