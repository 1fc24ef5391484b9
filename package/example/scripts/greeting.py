def greet(place: str) -> str:
    return f"Hello from {place}"
