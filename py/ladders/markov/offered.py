"""Tab on a chain offers the manual's names, and not those that only the layers above use."""

_PUBLIC = """B N P Q Z after by_state class_probabilities classes eigenvalues endings ends exact
explanation finish_probability first_passage hitting_probabilities hitting_times landings limit mean
mean_if_finished mixing_time passage_times path_probability power reachable return_times reversed
reversible sample_path squares standard_deviation states stationary stationary_distributions summary
traps turns_left variance visits"""


class _OfferedByClass(type):
    """Python's own prompt asks every base class, as well as the chain."""

    def __dir__(cls) -> list[str]:
        return [name for name in _PUBLIC.split() if hasattr(cls, name)]


class Offered(metaclass=_OfferedByClass):
    def __dir__(self) -> list[str]:
        return [*dir(type(self)), *vars(self).keys() & {"states"}]
