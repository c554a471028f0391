"""`coref-zoo serve`."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Annotated

import typer

from coref_zoo import api, pretrained
from coref_zoo.bulk.plugins import Plugins
from coref_zoo.cli import options
from coref_zoo.compat import installer
from coref_zoo.errors import CorefZooError
from coref_zoo.integrations._server.limits import MEGABYTE, Limits


def serve(
    models: Annotated[
        list[str],
        typer.Option(
            "--model",
            help="An archive, a run's folder, or zoo://NAME. Of several, the first is the default.",
        ),
    ],
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    language: options.Language = None,
    threshold: options.Threshold = 0.0,
    edit_threshold: options.EditThreshold = None,
    scheme: options.Scheme = None,
    no_rules: options.NoRules = False,
    names: options.Names = False,
    known: options.Known = None,
    device: options.Device = None,
    max_body: Annotated[
        int, typer.Option(min=1, metavar="MB", help="A larger request gets 413.")
    ] = Limits.body // MEGABYTE,
    max_queue: Annotated[
        int, typer.Option(min=1, help="With this many short requests waiting, the next gets 503.")
    ] = Limits.queue,
) -> None:
    """Answer POST /predict over HTTP, with a page to paste text into."""
    if not all(map(find_spec, ("fastapi", "uvicorn"))):
        raise CorefZooError('The server needs FastAPI and uvicorn: pip install "coref_zoo[serve]"')
    if not host.strip():  # to a socket, that means every address
        raise CorefZooError("--host is empty. Give an address, such as 127.0.0.1.")
    from coref_zoo.bulk.known_file import read_known
    from coref_zoo.integrations._server import running

    entities = read_known(known)
    with running.listen(host, port) as listener:  # the quick failures come before any model loads
        for model in models:
            pretrained.paths_of(model)
        installer.complete()
        Plugins.discover().load()
        resolvers = {
            model: api.load(
                model,
                device=device,
                language=language,
                threshold=threshold,
                scheme=scheme,
                edit_threshold=edit_threshold,
                rules=not no_rules,
                names=names,
                known=entities,
            )
            for model in dict.fromkeys(models)
        }
        running.serve(resolvers, listener, Limits(max_body * MEGABYTE, max_queue))


COMMANDS: list[Callable[..., None]] = [serve]
