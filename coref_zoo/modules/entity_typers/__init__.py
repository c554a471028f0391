"""The type of each mention's entity, as a second task."""

from coref_zoo.modules.entity_typers.base import EntityTyper
from coref_zoo.modules.entity_typers.span_ffnn import SpanFfnn
