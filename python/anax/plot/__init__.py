"""The standard figures, drawn with matplotlib on the caller's axes.

`data` is a frame of results, a campaign or its folder, or a dict of those by name. Each function
draws on `ax`, or else on the current axes, and returns the axes. Points are averaged only over
their seeds: whatever else differs gives separate curves.

Keyword arguments that the functions share:
    where: Draws only some points, as in {"traffic": "uniform", "load": [0.2, 0.4]}.
    by: The columns that name the curves first. Other keys that differ are added to them.
    labels: Maps a curve's name, or one part of it, to the name to show.
    colors: Maps the same to a colour, or lists the colours in the order of the curves.
    baseline: The name of the curve by which all are divided, or a dict as for `where`.
    legend: Whether to draw one.
    mathtext: Lets the values of `labels` hold formulas between dollar signs.
"""

from anax.plot._maps import buffers, links
from anax.plot._records import flow_distribution, latency_distribution, slowdown, timeseries
from anax.plot._results import bars, curves, latency, throughput, time_budget

__all__ = [
    "bars",
    "buffers",
    "curves",
    "flow_distribution",
    "latency",
    "latency_distribution",
    "links",
    "slowdown",
    "throughput",
    "time_budget",
    "timeseries",
]
