"""Writes a NetworkX graph as the edge list that the key `graph` reads."""

from __future__ import annotations

import hashlib
import numbers
import re
from collections.abc import Hashable, Mapping
from typing import Any

from anax._errors import InputError, warn
from anax._values import is_missing, is_number, spell_number

# What a number without a unit means, for a link between a host and a router.
_HOST_UNITS = {"gbps": "Gbps", "latency": "cycles"}
# On a host's line only the unit tells these from each other, and from a router.
_HOST_FORMS = {"gbps": r"\d[\d.]*([kKMGT]?(bps|b/s))?", "latency": r"\d[\d.]*([pnuµm]s|cycles)?"}


def _in_order(vertices: list[Any]) -> list[Hashable]:
    are_numbers = all(isinstance(vertex, numbers.Integral) for vertex in vertices)
    return sorted(vertices) if are_numbers else vertices


def _word(value: object) -> str:
    """Return text that cannot be taken for the file's own punctuation."""
    if is_number(value):
        return spell_number(value)
    return re.sub(r"[^\w.+/ -]", "_", value) if isinstance(value, str) else type(value).__name__


def _given(attributes: Mapping[Any, Any]) -> dict[Any, Any]:
    """Leave out the empty cells of a graph that was made from a frame."""
    return {name: value for name, value in attributes.items() if not is_missing(value)}


def _attributes(link: Mapping[object, object]) -> str:
    """Return all of them, since the library knows which count and warns of the others."""
    pairs = sorted((_word(name), _word(value)) for name, value in _given(link).items())
    return "{" + ", ".join(f"'{name}': '{value}'" for name, value in pairs) + "}"


def _port(router: int, link: Mapping[str, object]) -> str:
    for name in link.keys() - _HOST_UNITS.keys():
        warn(f"graph: {name!r} is ignored; only latency and gbps describe a host's link")
    words = [str(router)]
    for name, unit in _HOST_UNITS.items():
        if not is_missing(link.get(name)):
            word = _word(link[name]).replace(" ", "")
            if not re.fullmatch(_HOST_FORMS[name], word):
                raise InputError(f"graph: a host's link has {name}={link[name]!r}")
            words.append(word + unit if word[-1].isdigit() else word)
    return " ".join(words)


def _host_line(graph: Any, host: Hashable, routers: Mapping[Hashable, int]) -> str:
    links = list(graph.edges(host, data=True))
    for _, other, _ in links:
        if other not in routers:
            raise InputError(f"graph: the hosts {host!r} and {other!r} are linked to each other")
    ports = sorted((routers[other], _port(routers[other], link)) for _, other, link in links)
    # A rate or a latency holds for the run of routers before it, so those with neither go last.
    ports.sort(key=lambda port: " " not in port[1])
    return "#nodes 1 at " + " ".join(text for _, text in ports)


def _check(graph: Any, vertices: Mapping[Hashable, Mapping[str, Any]]) -> None:
    for vertex, degree in graph.degree:
        count, is_host = vertices[vertex].get("nodes", 0), vertices[vertex].get("host", False)
        if degree == 0 or graph.has_edge(vertex, vertex):
            cause = "is linked to itself" if degree else "has no link"
            raise InputError(f"graph: {vertex!r} {cause}")
        if not (is_number(count) and float(count).is_integer() and count >= 0):
            raise InputError(f"graph: {vertex!r} has nodes={count!r}, which is not a count")
        if is_host not in (False, True):
            raise InputError(f"graph: {vertex!r} has host={is_host!r}, which is not True or False")
        if is_host and count > 1:
            raise InputError(f"graph: {vertex!r} has nodes={count!r}, but a host is one node")
    if any("nodes" in each for each in vertices.values()) and not any(
        each.get("nodes") or each.get("host") for each in vertices.values()
    ):
        raise InputError("graph: no vertex has nodes above 0, and none is a host")


def edge_list(graph: Any) -> str:
    """Return the same text for the same network, in whatever order its links were added."""
    if graph.is_directed():
        raise InputError(
            "graph: a link carries both directions, so the graph must be undirected; "
            "use its to_undirected()"
        )
    vertices = {vertex: _given(attributes) for vertex, attributes in graph.nodes(data=True)}
    _check(graph, vertices)
    hosts = _in_order([vertex for vertex, each in vertices.items() if each.get("host")])
    others = _in_order([vertex for vertex, each in vertices.items() if not each.get("host")])
    routers = {vertex: number for number, vertex in enumerate(others)}
    links = sorted(
        (*sorted((routers[one], routers[other])), _attributes(link))
        for one, other, link in graph.edges(data=True)
        if one in routers and other in routers
    )
    counts = [int(vertices[vertex].get("nodes", 0)) for vertex in others]
    lines = [" ".join(map(str, link)) for link in links]
    lines += [f"#nodes {count} at {router}" for router, count in enumerate(counts) if count]
    lines += [_host_line(graph, host, routers) for host in hosts]
    return "\n".join(lines) + "\n"


def name_for(graph: Any, text: str) -> str:
    """Return a name for the column `graph`, in which different networks never look the same."""
    title = re.sub(r"[^A-Za-z0-9]+", "_", str(graph.name)).strip("_")[:40]
    return f"{title or 'graph'}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
