__all__ = ["prices", "late"]
print("running", __name__)
