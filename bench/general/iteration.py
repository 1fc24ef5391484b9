# enumerate, zip, any, all, sum and comprehensions over short sequences.
def bench():
    samples = [i * 37 % 501 for i in range(60)]
    limits = {i: value + 3 for i, value in enumerate(samples)}
    total = 0
    for turn in range(25):
        for i, value in enumerate(samples):
            total += i if value & 1 else 0
        total += any(value > 495 + turn for value in samples) + all(value >= 0 for value in samples)
        total += sum(a * b for a, b in zip(samples, reversed(samples)))
        total += len([key for key, limit in limits.items() if limit > turn * 20])
        total += max(map(abs, samples))
    return total
