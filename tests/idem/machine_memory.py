# needs: board
from machine import mem8, mem16, mem32


def attempt(action, *arguments):
    try:
        action(*arguments)
    except Exception as error:
        print(type(error).__name__)


def store(memory, address, value):
    memory[address] = value


def delete(memory, address):
    del memory[address]


print(mem32[id(42) + 4], mem16[id(256) + 4], mem8[id(256) + 5], hex(mem32[id(-1) + 4]))
for memory in mem8, mem16, mem32:
    attempt(store, memory, id(42) + 4, 43)
print(41 + 1)

number = int("100000")
mem32[id(number) + 4] = 0x7FFF0000
mem16[id(number) + 4] = 0x12345
mem8[id(number) + 7] = -255
print(hex(number))

attempt(lambda: mem32[id(42) + 2])
attempt(lambda: mem16[id(42) + 1])
attempt(lambda: mem8[1 << 32])
attempt(lambda: mem8["0"])
attempt(store, mem8, id(number) + 4, 1.5)
attempt(delete, mem8, id(number))
attempt(list, mem8)
attempt(lambda: 1 in mem8)
