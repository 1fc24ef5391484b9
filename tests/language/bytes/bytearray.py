def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__)


data = bytearray(b"abc")
data.append(100)
data.extend([101, 102])
data += data[:1]
data[0] = 65
data[1:3] = b"-"
data[9:] = data
del data[0], data[2:4]
print(data, data.pop(), data.pop(0))
same = data
data *= 2
print(same, same is data)


class Emptying:
    def __index__(self):
        data.clear()
        return 1


def store(key, value):
    data[key] = value


show(lambda: data[Emptying()], lambda: store(0, 1), lambda: data.pop(), lambda: data.append(256),
     lambda: store(slice(0, 1), 5), lambda: store(slice(0, 1), "a"), lambda: hash(data),
     lambda: data.extend(1))
for n in range(300):
    data.append(n & 255)
print(len(data), sum(data), data.find(b"\x05", Emptying()))
