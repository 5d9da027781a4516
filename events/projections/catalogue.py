"""Every inline projection. The service fills in one that is new here by itself."""

from events.projections.due import DUE
from events.projections.ended import ENDED
from events.projections.endings import ENDINGS
from events.projections.lists import LISTS
from events.projections.people import GAMES_OF, TURNS_OF
from events.projections.resting import RESTING

PROJECTIONS = (DUE, ENDED, LISTS, ENDINGS, GAMES_OF, TURNS_OF, RESTING)
