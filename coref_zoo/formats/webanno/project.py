"""A project's export: `annotation/DOCUMENT.txt/USER.tsv`, and the like under `curation`."""

from pathlib import Path


def document_of(path: Path) -> str | None:
    folder = path.absolute().parent
    if folder.parent.name in ("annotation", "curation") and folder.suffix:
        return folder.stem.encode(errors="replace").decode()
    return None


def superseded(paths: list[Path]) -> set[Path]:
    """An annotator's file gives way to the curator's, and the state at import to either."""
    found = (path for path in paths if path.suffix == ".tsv" and document_of(path))
    ranks = {p: (p.parts[-3:-2] == ("curation",), p.stem != "INITIAL_CAS") for p in found}
    keys = {path: (path.parent.parent.parent, path.parent.name) for path in ranks}
    best = {keys[path]: ranks[path] for path in sorted(ranks, key=ranks.__getitem__)}
    return {path for path in ranks if ranks[path] < best[keys[path]]}
