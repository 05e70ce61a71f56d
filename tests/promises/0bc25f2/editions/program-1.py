# A program
print("Hello")
