from statistics import quantiles
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: float
    unit: str
    goal: float | None = None
    at_least: bool = False

    @property
    def met(self):
        return (
            None
            if self.goal is None
            else self.value >= self.goal
            if self.at_least
            else self.value <= self.goal
        )

    def __str__(self):
        goal = "" if self.goal is None else f"{'≥' if self.at_least else '≤'} {self.goal:,g}"
        digits = 0 if self.value >= 100 or self.value == int(self.value) else 1 if self.value >= 2 else 2
        verdict = {None: "", True: "met", False: "MISSED"}[self.met]
        return f"{self.measure:78}{self.value:>9,.{digits}f} {self.unit:7}{goal:>9}  {verdict}"


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]
