"""A placement problem small enough to draw whole, and on which a sampler can be solved exactly."""
