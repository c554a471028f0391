from functools import lru_cache

from coref_zoo import load

shipped = lru_cache(maxsize=5)(load)


def chains(name, inputs):
    """Each chain's type, with the text of its mentions."""
    result = shipped(name).predict(inputs)
    return [
        (entity.type, [m.text for m in result.mentions if m.cluster == entity.cluster])
        for entity in result.entities
    ]
