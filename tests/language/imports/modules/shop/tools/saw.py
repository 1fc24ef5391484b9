from ..prices import SAW
from .drill import KIND

price, sibling = SAW, KIND
