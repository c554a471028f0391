"""The entry point of `coref-zoo`."""

import typer

from coref_zoo.cli import data, models, scores, setup
from coref_zoo.console import short_errors, show_notes

app = typer.Typer(
    help="Coreference data, scores and models. Train with `allennlp train`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (setup, models, scores, data):
    for command in module.COMMANDS:
        app.command()(command)


def main() -> None:
    show_notes()
    with short_errors():
        app(prog_name="coref-zoo")


if __name__ == "__main__":
    main()
