"""Each student gets one value of each parameter."""

from ladders import custom_chain, matrix_chain, parameter

to_rain = parameter("to_rain", [0.2, 0.1, 0.3, 0.4])
to_dry = parameter("to_dry", [0.6, 0.5, 0.7, 0.8])
weather = matrix_chain(
    [[1 - to_rain, to_rain], [to_dry, 1 - to_dry]], ["dry", "rain"]
)

size = parameter("size", [6, 4, 8])
stride = size // 2 + 1
ring = custom_chain(
    0,
    lambda k: {(k + 1) % size: 0.5, (k + stride) % size: 0.5},
    states=range(size),
)
