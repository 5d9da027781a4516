"""The commands, flags and settings that a release offers, each as one line."""

import re
import subprocess

from tests.support.releases import file_of, program_of

SETTINGS_PAGE = "docs/operating.md"


def command_line_of(release):
    return sorted({*commands_and_flags(program_of(release)), *settings(file_of(release, SETTINGS_PAGE))})


def commands_and_flags(program, *command):
    usage = subprocess.run([program, *command, "--help"], capture_output=True, text=True, check=True).stdout
    options, _, commands = usage.partition("\nOptions:\n")[2].partition("\nCommands:\n")
    name = " ".join(["ninetynine", *command])
    yield name
    for flags, value in re.findall(r"^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)( \S)?", options, re.MULTILINE):
        yield from (f"{name} {flag}{' VALUE' if value else ''}" for flag in re.split(", | / ", flags))
    for subcommand in re.findall(r"^  (\S+)", commands, re.MULTILINE):
        yield from commands_and_flags(program, *command, subcommand)


def settings(page):
    """From the table that test_guides.py holds to the code."""
    return [f"NINETYNINE_{name}" for name in re.findall(r"^\| `([A-Z_]+)` \|", page, re.MULTILINE)]
