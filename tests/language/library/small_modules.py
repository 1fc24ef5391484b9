# needs: full
import abc
import base64
import dataclasses
import enum
import errno
import io
import json
import os
import queue
import timeit
import typing
from json.decoder import JSONDecodeError

for kind in queue.Queue, queue.LifoQueue, queue.PriorityQueue:
    jobs = kind[int](3)
    try:
        for job in 2, 3, 1, 4:
            jobs.put_nowait(job)
    except queue.Full:
        print(jobs.full(), jobs.qsize(), [jobs.get() for _ in range(3)], jobs.empty(), jobs.task_done())
    try:
        jobs.get(block=False)
    except queue.Empty:
        print("empty")

data = b"\xfb\xff\x00a"
print(base64.b64encode(data), base64.urlsafe_b64encode(data), base64.b16encode(data))
print(base64.b64decode("+/8AYQ=="), base64.urlsafe_b64decode(b"-_8AYQ=="), base64.b16decode("fb", True))
for decode in base64.b64decode, base64.b16decode:
    try:
        decode("abc")
    except ValueError as error:
        print(error)

calls = []
print(timeit.timeit(lambda: calls.append(0), number=2) >= 0)
print(len(timeit.repeat("add(n)", "n = 1", repeat=2, number=1, globals={"add": calls.append})), calls)

for boundary in enum.STRICT, enum.CONFORM, enum.EJECT, enum.KEEP:
    class Status(enum.IntFlag, boundary=boundary):
        READY = 1

    try:
        print(repr(Status(5)))
    except ValueError:
        print("refused")


class Handler(enum.Enum):
    NUMBER = int
    DOUBLE = enum.member(lambda x: 2 * x)

    class Nested:
        pass


class Anything(typing.Any):
    pass


class Device(abc.ABC):
    @abc.abstractproperty
    def name(self):
        pass


print([handler.value("2") for handler in Handler], Device.__abstractmethods__, dataclasses.Field[int])
print(isinstance(b"", typing.SupportsBytes), isinstance(1j, typing.SupportsComplex))
print(JSONDecodeError is json.decoder.JSONDecodeError is json.JSONDecodeError, io.StringIO, io.BytesIO)
print(errno.errorcode[errno.EOPNOTSUPP], len(os.uname()), type(os.uname().machine))
