# Closing the instance frees everything, though each finaliser leaves new garbage with a finaliser.
class Hydra:
    def __del__(self):
        head = type(self)()
        head.me = head


first = Hydra()
first.me = first
print("made")
