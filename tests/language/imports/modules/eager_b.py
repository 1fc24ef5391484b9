from eager_a import VALUE

print(VALUE)
