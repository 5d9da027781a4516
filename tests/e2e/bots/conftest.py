import subprocess

import pytest

from tests.support.programs import program
from tests.support.service_process import NINETYNINE, environment
from tests.support.waiting import eventually


class Bot:
    """`ninetynine bot` as a real process."""

    def __init__(self, stem, arguments, variables):
        self._out, self._err = stem.with_suffix(".out"), stem.with_suffix(".err")
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = subprocess.Popen(
                [NINETYNINE, "bot", *arguments], stdout=out, stderr=err, env=variables
            )

    @property
    def results(self):
        return self._out.read_text().splitlines()

    @property
    def notes(self):
        return self._err.read_text()

    def says(self, text):
        eventually(lambda: self.process.poll() is not None or text in self.notes, 60)
        assert text in self.notes

    def exits(self, status=0):
        assert self.process.wait(120) == status, self.notes
        assert "Traceback" not in self.notes
        return self


@pytest.fixture
def start_bot(service, tmp_path):
    """Call it with options. All of a test's bots have one home folder."""
    bots = []

    def start(*options, url=service.url, command=None, **settings):
        home = {"HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path / "state"), "no_proxy": "127.0.0.1"}
        arguments = ["--url", url, *options, "--", *(command or program())]
        bots.append(Bot(tmp_path / f"bot{len(bots)}", arguments, environment(**settings) | home))
        return bots[-1]

    yield start
    for bot in bots:
        bot.process.kill()
        bot.process.wait()
