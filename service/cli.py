"""The `ninetynine` command."""

import click

from service.commands.serve import serve


@click.group(commands=[serve], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ninetynine")
def main() -> None:
    """The card game 99 as an event-sourced REST service."""
