from ladders import metropolis_chain, parameter

weights = {state: parameter(f"w{state}", range(1, 7), default=state) for state in range(1, 5)}
here = parameter("here", [3, 1, 2, 4])

sampler = metropolis_chain(weights)
row = sampler.by_state(sampler.exact.P)[here]
