"""The `ninetynine` command."""

import click

from service.commands.replay import replay
from service.commands.serve import serve
from service.commands.simulate import simulate
from service.commands.verify import verify


@click.group(
    commands=[serve, replay, verify, simulate], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="ninetynine")
def main() -> None:
    """The card game 99 as an event-sourced REST service."""
