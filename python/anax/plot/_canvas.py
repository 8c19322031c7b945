"""Names, colours and marks on the caller's axes."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.typing import ColorType

from anax._errors import InputError
from anax._frames import unit_of
from anax.plot._grouping import Curve, spell
from anax.plot._samples import FAILED, SATURATED, UNSTEADY
from anax.plot._selection import Where


class Options(TypedDict, total=False):
    """The keyword arguments that the figures share. The docstring of anax.plot describes them."""

    ax: Axes | None
    where: Where | None
    by: str | Sequence[str] | None
    labels: Mapping[str, str] | None
    colors: Mapping[str, ColorType] | Sequence[ColorType] | None
    legend: bool
    mathtext: bool


_MARKERS = "osD^vP<>"
_DASHES = "-", "--", "-."  # Dots mean that a point is not sound.
_MARKS: dict[str, tuple[str, dict[str, Any]]] = {
    SATURATED: ("saturated", {"marker": "o", "markersize": 11, "markerfacecolor": "none"}),
    UNSTEADY: ("not steady", {"marker": "s", "markersize": 10, "markerfacecolor": "none"}),
    FAILED: ("some seeds failed", {"marker": "x", "markersize": 11}),
}
_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_TEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
_CURVE_ID = "anax-curve"


def literal(text: str) -> str:
    """Return what matplotlib must be given to show exactly this text."""
    if mpl.rcParams["text.usetex"]:
        return re.sub(r"[\\~^<>|#$%&_{}]", lambda mark: _TEX.get(mark[0], "\\" + mark[0]), text)
    if mpl.rcParams["text.parse_math"]:
        text = text.replace("$", r"\$")
    # A legend leaves out a label that starts with an underscore, but not after a zero-width space.
    return ("\u200b" if text.startswith("_") else "") + text


def title_of(column: str) -> str:
    """Return a column's name with its unit."""
    unit = unit_of(column)
    return literal(f"{column} ({unit})" if unit else column)


def current_axes(ax: Axes | None) -> Axes:
    """Return the axes, and leave pyplot alone if the caller has some."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.gca()


class Canvas:
    """The caller's axes and wishes."""

    def __init__(self, options: Options) -> None:
        for name in options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {name!r}")
        self._options = options
        self.where = options.get("where")
        by = options.get("by") or []
        self.by = [by] if isinstance(by, str) else list(by)
        self._labels = {spell(name): text for name, text in (options.get("labels") or {}).items()}
        self._drawn = 0
        self._legend_keys: dict[str, dict[str, Any]] = {}

    @property
    def ax(self) -> Axes:
        """The axes to draw on."""
        return current_axes(self._options.get("ax"))

    def label(self, curve: Curve) -> str:
        """Return the name to show, ready for matplotlib."""
        labels = self._labels
        own = str if self._options.get("mathtext") else literal
        parts = [curve.name] if curve.name in labels else curve.parts
        return ", ".join(own(labels[part]) if part in labels else literal(part) for part in parts)

    def ylabel(self, result: str, baseline: Curve | None) -> None:
        """Name the y axis, and mark 1 if the values are ratios."""
        if baseline is None:
            self.ax.set_ylabel(title_of(result))
            return
        self.ax.set_ylabel(f"{literal(result)} relative to {self.label(baseline)}")
        self.ax.axhline(1, color="grey", linewidth=0.6, zorder=0)

    def style(self, curve: Curve) -> dict[str, Any]:
        """Return the next curve's colour, marker and label. Styles go on from earlier calls'."""
        own = [each for each in self.ax.get_children() if each.get_gid() == _CURVE_ID]
        cycle = mpl.rcParams["axes.prop_cycle"].by_key().get("color", ["black"])
        color = self._chosen_color(curve)
        self._drawn += 1
        return {
            "color": cycle[len(own) % len(cycle)] if color is None else color,
            "marker": _MARKERS[len(own) % len(_MARKERS)],
            "label": self.label(curve),
            "gid": _CURVE_ID,
        }

    def _chosen_color(self, curve: Curve) -> ColorType | None:
        colors, labels = self._options.get("colors"), self._labels
        if colors is None:
            return None
        if isinstance(colors, Mapping):
            names = [curve.name, *curve.parts]
            names += [labels[name] for name in names if name in labels]
            by_name = {spell(name): color for name, color in colors.items()}
            return next((by_name[name] for name in names if name in by_name), None)
        if isinstance(colors, str) or self._drawn >= len(colors):
            raise InputError("colors must be a dict, or a list with a colour for each curve")
        return colors[self._drawn]

    def line(self, curve: Curve, steps: pd.DataFrame, ceiling: float = np.inf, **own: Any) -> Any:
        """Draw `mean` against `position`, dotted where it is not sound. Return the colour.

        The axis does not grow for what lies above the ceiling.
        """
        style = self.style(curve) | own
        if not style["marker"]:  # Nothing else would tell two lines of one colour apart.
            used = [
                to_rgba(each.get_color()) for each in self.ax.lines if each.get_gid() == _CURVE_ID
            ]
            style["linestyle"] = _DASHES[used.count(to_rgba(style["color"])) % len(_DASHES)]
        x, y = steps["position"].to_numpy(float), steps["mean"].to_numpy(float)
        spread = steps["ci95"].to_numpy(float)
        is_sound = ~steps[list(_MARKS)].any(axis=1).to_numpy()
        self.ax.plot(x, np.where(is_sound, y, np.nan), markersize=4, **style)
        if not is_sound.all():
            dotted: dict[str, Any] = style | {"label": "_unsound", "gid": None, "linestyle": ":"}
            self.ax.add_artist(Line2D(x, y, markersize=4, **dotted))
            self.ax.update_datalim(np.column_stack([x, np.minimum(y, ceiling)]))
        if np.isfinite(spread).any():
            limits = self.ax.dataLim.frozen()
            band: dict[str, Any] = {"color": style["color"], "alpha": 0.2, "linewidth": 0}
            self.ax.fill_between(x, y - spread, y + spread, **band)
            if style["marker"]:  # A step without neighbours has no band.
                self.ax.vlines(x, y - spread, y + spread, color=style["color"], linewidth=0.8)
            self.ax.dataLim.set_points(limits.get_points())
            for end in (y - spread, y + spread):
                self.ax.update_datalim(np.column_stack([x, end])[is_sound])
        return style["color"]

    def marks(self, steps: pd.DataFrame, color: ColorType) -> None:
        """Mark each of these steps that is not sound."""
        for flag, (name, look) in _MARKS.items():
            is_marked = steps[flag] & steps["mean"].notna()
            marked = steps[is_marked & ~steps[SATURATED] if flag == UNSTEADY else is_marked]
            if len(marked):
                x, y = marked["position"].to_numpy(float), marked["mean"].to_numpy(float)
                self.ax.add_artist(
                    Line2D(x, y, color=color, linestyle="", label=f"_{name}", **look)
                )
                self._legend_keys[name] = look

    def finish(self, **legend: Any) -> Axes:
        """Scale the axes, and draw the legend with the meaning of the marks."""
        ax = self.ax
        ax.autoscale_view()
        named = ax.get_legend_handles_labels()[1]
        for name, look in self._legend_keys.items():
            if name not in named:
                ax.add_line(Line2D([], [], color="grey", linestyle="", label=name, **look))
        meanings = [name for name, _ in _MARKS.values()]
        entries = list(zip(*ax.get_legend_handles_labels(), strict=True))
        entries.sort(key=lambda entry: entry[1] in meanings)
        if entries and self._options.get("legend", True):
            ax.legend(*zip(*entries, strict=True), **legend)
        return ax
