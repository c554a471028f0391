import pytest

from coref_zoo import formats
from coref_zoo.errors import FormatError


def save(folder, text, name="data.txt"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def load(folder, text, name="data.txt", **options):
    return list(formats.read(save(folder, text, name), **options))


def refusal(folder, text, name="data.txt"):
    """The line and the message of the error that reading must give."""
    with pytest.raises(FormatError) as caught:
        load(folder, text, name)
    assert name in str(caught.value)
    return caught.value.line, caught.value.problem


def dump(documents, format):
    writer = formats.Writer(format)
    return "".join(map(writer.dump, documents)), writer.losses


def conll(*cells, name="d"):
    """One sentence of the words w0, w1, ... with these last columns. Word i is on line i + 2."""
    rows = "".join(f"{name}\t0\t{i}\tw{i}\t{cell}\n" for i, cell in enumerate(cells))
    return f"#begin document ({name}); part 000\n{rows}\n#end document\n"


def conllu(*entities, name="d"):
    """One sentence of the words w1, w2, ... with these Entity values. Word i is on line i + 1."""
    rows = "".join(
        f"{i}\tw{i}" + "\t_" * 7 + (f"\tEntity={entity}\n" if entity else "\t_\n")
        for i, entity in enumerate(entities, 1)
    )
    return f"# newdoc id = {name}\n{rows}\n"


def chains_of(document):
    """The chains, whatever their order."""
    return sorted(
        sorted((m.span, m.nodes, m.heads, m.zero_head or ()) for m in chain)
        for chain in document.chains
    )


def clusters_of(document):
    return sorted(map(sorted, document.clusters()))


def phrases_of(document):
    """The words of each mention, chain by chain."""
    return [[" ".join(document.words[a : b + 1]) for a, b in one] for one in clusters_of(document)]
