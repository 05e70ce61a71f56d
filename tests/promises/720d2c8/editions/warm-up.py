# Warm up
print("Hello")
