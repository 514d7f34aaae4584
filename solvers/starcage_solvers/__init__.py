"""How answers are found: engines, counting, human steps and generators. Private."""

from starcage_solvers.calcudoku.kind import CALCUDOKU
from starcage_solvers.kinds import register
from starcage_solvers.stardoku.kind import STARDOKU
from starcage_solvers.words.kind import WORDS

register(STARDOKU)
register(CALCUDOKU)
register(WORDS)
