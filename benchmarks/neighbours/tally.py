"""What a load was answered, and whether that was right."""

import json
from collections import defaultdict
from statistics import median

from benchmarks.neighbours.caller import CLOSED, UNANSWERED, Answer

Finding = tuple[str, bool]
_NO_STATUS = {CLOSED: "closed", UNANSWERED: "unanswered"}


class Tally:
    def __init__(self) -> None:
        self.served = 0
        self.findings: list[Finding] = []
        self._others: defaultdict[int, list[Answer]] = defaultdict(list)

    def note(self, answer: Answer) -> Answer:
        if answer.ok:
            self.served += 1
        else:
            self._others[answer.status].append(answer)
        return answer

    def count(self, status: int) -> int:
        return len(self._others.get(status, ()))

    def expect(self, figure: str, met: bool) -> None:
        self.findings.append((figure, met))

    def refusals(self) -> list[tuple[str, bool | None]]:
        """A line for each status. Whether no answer at all is a fault is for the load to say."""
        lines: list[tuple[str, bool | None]] = []
        for status, answers in sorted(self._others.items()):
            seconds = median(answer.seconds for answer in answers)
            figure = f"{_NO_STATUS.get(status, status)} x {len(answers)} in {seconds * 1000:.0f} ms"
            if status in _NO_STATUS:
                lines.append((figure, None))
                continue
            details = list(dict.fromkeys(map(_detail, answers)))
            # A deadline is the one refusal that has to take its time.
            met = status < 500 and all(details) and (seconds < 1 or status == 408)
            lines.append((f"{figure}: {' | '.join(text or 'no detail' for text in details[:3])}", met))
        return lines


def _detail(answer: Answer) -> str:
    try:
        return str(json.loads(answer.body)["detail"])
    except (ValueError, KeyError):
        return ""
