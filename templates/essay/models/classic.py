"""The games that the chapters on the classic board compare."""

from ladders.prose.facts import of

classic = of("classic")
two_dice = of("classic", spinner="2d6")
