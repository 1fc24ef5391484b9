# super() in constructors and methods, and isinstance.
class Shape:
    def __init__(self, name):
        self.name = name

    def cost(self):
        return 1


class Rectangle(Shape):
    def __init__(self, width, height):
        super().__init__("rectangle")
        self.width = width
        self.height = height

    def cost(self):
        return super().cost() + self.width * self.height


class Square(Rectangle):
    def __init__(self, side):
        super().__init__(side, side)

    def cost(self):
        return super().cost() + 2


def bench():
    total = 0
    for i in range(800):
        shape = Square(i % 30) if i & 1 else Rectangle(i % 7, 3)
        total += shape.cost() + isinstance(shape, Square)
    return total
