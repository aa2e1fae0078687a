"""The operator's command for puzzles."""

import click

COMMANDS: tuple[click.Command, ...] = ()
