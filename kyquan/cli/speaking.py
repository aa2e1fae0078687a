"""Commands whose help and errors are in the system's language."""

import io
import sys
from typing import IO, Any

import click

from kyquan.terminal import gettext as _


def marked(text: str) -> str:
    """Marks a text of help. It is translated only when shown, since that takes a moment."""
    return text


class Failure(click.ClickException):
    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(_("Error: %(cause)s", cause=self.message), file, err=True)


class Command(click.Command):
    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        described: list[Any] = [self, *self.params, *getattr(self, "commands", {}).values()]
        english = [getattr(each, "help", None) for each in described]
        for each, text in zip(described, english, strict=True):
            each.help = text and _(text)
        super().format_help(ctx, formatter)
        for each, text in zip(described, english, strict=True):
            each.help = text


def tolerate_any_console() -> None:
    """One that has no Vietnamese letters must not stop a command over an accent."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
