import numpy as np

from ladders import matrix_chain, parameter

damping = parameter(
    "damping",
    [k / 20 for k in range(1, 20)],
    default=0.85,
    label="Damping",
)

links = {"A": "BC", "B": "C", "C": "ADE", "D": "A", "E": "F", "F": "E"}
follow = np.array(
    [
        [(page in out) / len(out) for page in links]
        for out in links.values()
    ]
)

undamped = matrix_chain(follow, links)
trap = next(each.states for each in undamped.classes if each.closed)

surfer = matrix_chain(
    damping * follow + (1 - damping) / len(links), links
)
ranks = surfer.by_state(surfer.stationary)
top = max(ranks, key=ranks.get)

steps = 20
crowds = [
    surfer.by_state(surfer.after(step)) for step in range(steps + 1)
]
shares = {page: [crowd[page] for crowd in crowds] for page in "ACE"}
