"""Writes a NetworkX graph as the edge list that the key `graph` reads."""

from __future__ import annotations

import hashlib
import numbers
import re
import sys
from collections.abc import Hashable, Mapping
from typing import Any

from anax._errors import InputError, warn

# What a number without a unit means, for a link between a host and a router.
_HOST_UNITS = {"gbps": "Gbps", "latency": "cycles"}


def is_graph(value: object) -> bool:
    """Tell without importing NetworkX, which a caller who has a graph has done."""
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(value, networkx.Graph)


def _in_order(vertices: list[Any]) -> list[Hashable]:
    are_numbers = all(isinstance(vertex, numbers.Integral) for vertex in vertices)
    return sorted(vertices) if are_numbers else vertices


def _word(value: object) -> str:
    """Return text that cannot be taken for the file's own punctuation."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return f"{float(value):.9f}".rstrip("0").rstrip(".")
    return re.sub(r"[^\w.+/ -]", "_", value) if isinstance(value, str) else type(value).__name__


def _attributes(link: Mapping[object, object]) -> str:
    """Return all of them, since the library knows which count and warns of the others."""
    pairs = sorted((_word(name), _word(value)) for name, value in link.items() if value is not None)
    return "{" + ", ".join(f"'{name}': '{value}'" for name, value in pairs) + "}"


def _port(router: int, link: Mapping[str, object]) -> str:
    for name in link.keys() - _HOST_UNITS.keys():
        warn(f"graph: {name!r} is ignored; only latency and gbps describe a host's link")
    words = [str(router)]
    for name, unit in _HOST_UNITS.items():
        if link.get(name) is not None:
            word = _word(link[name]).replace(" ", "")
            if not re.fullmatch(r"\d[\d.]*(([kKMGT]?(bps|b/s))|[pnuµm]s|cycles)?", word):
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


def _check(graph: Any) -> None:
    for vertex, degree in graph.degree:
        count = graph.nodes[vertex].get("nodes", 0)
        if degree == 0 or graph.has_edge(vertex, vertex):
            cause = "is linked to itself" if degree else "has no link"
            raise InputError(f"graph: {vertex!r} {cause}")
        if not (
            isinstance(count, numbers.Real) and float(count).is_integer() and float(count) >= 0
        ):
            raise InputError(f"graph: {vertex!r} has nodes={count!r}, which is not a count")


def edge_list(graph: Any) -> str:
    """Return the same text for the same network, in whatever order its links were added."""
    if graph.is_directed():
        raise InputError(
            "graph: a link carries both directions, so the graph must be undirected; "
            "use its to_undirected()"
        )
    _check(graph)
    hosts = _in_order([vertex for vertex, is_host in graph.nodes(data="host") if is_host])
    others = _in_order([vertex for vertex, is_host in graph.nodes(data="host") if not is_host])
    routers = {vertex: number for number, vertex in enumerate(others)}
    links = sorted(
        (*sorted((routers[one], routers[other])), _attributes(link))
        for one, other, link in graph.edges(data=True)
        if one in routers and other in routers
    )
    counts = [int(graph.nodes[vertex].get("nodes", 0)) for vertex in others]
    lines = [" ".join(map(str, link)) for link in links]
    lines += [f"#nodes {count} at {router}" for router, count in enumerate(counts) if count]
    lines += [_host_line(graph, host, routers) for host in hosts]
    return "\n".join(lines) + "\n"


def name_for(graph: Any, text: str) -> str:
    """Return a name for the column `graph`, in which different networks never look the same."""
    title = re.sub(r"[^A-Za-z0-9]+", "_", str(graph.name)).strip("_")[:40]
    return f"{title or 'graph'}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
