"""The entry point of `coref-zoo`."""

from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from coref_zoo.cli import data, finetune, label, link, models, recipe, scores, serve, setup
from coref_zoo.console import short_errors, show_notes
from coref_zoo.errors import BadMentionError, CorefZooError


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Of an option's several values, Typer would keep the last and say nothing."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for one in given:
            is_single = isinstance(one, TyperOption) and not (one.multiple or one.is_flag)
            if is_single and given.count(one) > 1:
                ctx.fail(f"{one.opts[0]} is given more than once. It takes one value.")
        return super().parse_args(ctx, args)


app = typer.Typer(
    help="Coreference data, scores and models. Train anew with `allennlp train`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (setup, models, link, finetune, label, recipe, serve, scores, data):
    for command in module.COMMANDS:
        app.command(cls=_Command)(command)


def main() -> None:
    show_notes()
    with short_errors():
        try:
            app(prog_name="coref-zoo")
        except BadMentionError as error:  # our commands do have the flag that it names
            raise CorefZooError(str(error)) from error


if __name__ == "__main__":
    main()
