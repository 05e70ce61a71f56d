# Scratch paper
import numpy as np

P = np.array([[0.9, 0.1], [0.5, 0.5]])

print(np.linalg.matrix_power(P, 3))
print(np.linalg.inv(np.eye(2) - P / 2))
