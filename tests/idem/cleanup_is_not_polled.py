# needs: full
# An interrupt is raised at a poll, which is a jump to the next instruction. None may lie between the body of
# a `try` or `with` and a short cleanup, however long the body is.
import dis
import io
import sys


def polled_stretches(source):
    """Whether the body and the cleanup have a poll."""
    sys.stdout, console = io.StringIO(), sys.stdout
    dis.dis(compile(source, "", "exec"))
    sys.stdout, listing = console, sys.stdout.getvalue()
    body, _, rest = listing.partition("'last'")
    return "JUMP " in body, "JUMP " in rest.partition("CALL")[0]


for template in "try:{}\n x = 'last'\nfinally: f()", "with a:{}\n x = 'last'":
    found = [polled_stretches(template.format("\n f()" * calls)) for calls in range(20)]
    print([any(part) for part in zip(*found)])
