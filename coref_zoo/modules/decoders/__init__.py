"""From the link table to a decision on each mention."""

from coref_zoo.inference.decisions import Decision
from coref_zoo.modules.decoders.base import Decoder
from coref_zoo.modules.decoders.greedy import BestAntecedent, BestChain
