print("running", __name__)
raise KeyError("in the body")
