"""Every inline projection. The service fills in one that is new here by itself."""

from events.projections.due import DUE
from events.projections.ended import ENDED
from events.projections.lists import LISTS

PROJECTIONS = (DUE, ENDED, LISTS)
