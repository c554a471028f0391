"""The entry point of `coref-zoo`."""

import typer

from coref_zoo.cli import data, finetune, label, models, recipe, scores, serve, setup
from coref_zoo.console import short_errors, show_notes
from coref_zoo.errors import BadMentionError, CorefZooError

app = typer.Typer(
    help="Coreference data, scores and models. Train anew with `allennlp train`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (setup, models, finetune, label, recipe, serve, scores, data):
    for command in module.COMMANDS:
        app.command()(command)


def main() -> None:
    show_notes()
    with short_errors():
        try:
            app(prog_name="coref-zoo")
        except BadMentionError as error:  # our commands do have the flag that it names
            raise CorefZooError(str(error)) from error


if __name__ == "__main__":
    main()
