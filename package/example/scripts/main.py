from greeting import greet

print(greet("flash"), 6 * 7, 0.5 + 2)
