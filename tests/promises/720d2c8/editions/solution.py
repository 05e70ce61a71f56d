# Your solution
print("Your turn")
