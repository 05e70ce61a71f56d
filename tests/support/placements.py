"""Placement problems that are small enough to enumerate, or awkward enough to be worth trying."""

from itertools import product

from ladders import Board, Game, preset, race
from ladders.search.placement import Problem

COURSE = preset("course")
SMALL = Game(Board({1: 3, 4: 8, 9: 6}, size=10), spinner=3, finish="overshoot")

RULES = {
    "course": COURSE,
    "spinner 4, exact": COURSE.replace(spinner=4, finish="exact"),
    "bounce": COURSE.replace(finish="bounce"),
    "two dice, with a dead end": COURSE.replace(spinner="2d6", finish="exact"),
    "again": COURSE.replace(finish="exact", again=True),
    "opening": COURSE.replace(again=True, opening=6),
    "again, bounce, from 30": COURSE.replace(finish="bounce", again=True, start=30),
    "a face of 0": COURSE.replace(spinner="0,1,5"),
}


def valid_placements(problem: Problem):
    candidates = product(*map(problem.places, problem.lengths))
    return [starts for starts in candidates if not problem.fault(starts)]


def true_mean(problem: Problem, starts):
    return race(problem.game_with(starts), problem.players).mean_rounds
