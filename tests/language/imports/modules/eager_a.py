import eager_b

VALUE = eager_b
