"""A NetworkX graph is the same network as its edge list."""

from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import anax

SHORT = {"warmup": 0, "cycles": 500, "load": 0.1}
pytestmark = pytest.mark.filterwarnings("ignore:.*_buffer=")


def digest_of(text):
    Path("typed.edges").write_text(text)
    return anax.run(SHORT, topology="file", graph="typed.edges").digest[0]


def test_petersens_graph_is_the_built_in_one():
    frame = anax.run(SHORT, topology=nx.petersen_graph(), p=2)
    assert frame.digest[0] == anax.run(SHORT, topology="file", graph="petersen", p=2).digest[0]
    assert frame.graph[0].startswith("Petersen_Graph-")


def test_any_labels_parallel_links_counts_and_attributes():
    graph = nx.MultiGraph()
    graph.add_nodes_from([((0, 1), {"nodes": 2}), ("a #b, c", {}), (frozenset(), {"nodes": 3})])
    graph.add_edges_from([((0, 1), "a #b, c")] * 2, latency="15 ns", gbps=50.0)
    graph.add_edge(frozenset(), "a #b, c", latency="40ns", gbps=100)
    typed = (
        "u,v,latency,gbps\n0,1,15ns,50\n0,1,15ns,50\n1,2,40ns,100\n#nodes 2 at 0\n#nodes 3 at 2\n"
    )
    assert anax.run(SHORT, topology=graph).digest[0] == digest_of(typed)


def test_hosts_may_have_several_links():
    graph = nx.Graph([(0, 2), (1, 2)])
    for host in "ab":
        graph.add_node(host, host=True)
        graph.add_edge(host, 0)
        graph.add_edge(host, 1, gbps=50, latency=4)
    typed = "0 2\n1 2\n#nodes 2 at 1 50Gbps 4cycles 0\n"
    assert anax.run(SHORT, topology=graph).digest[0] == digest_of(typed)


def test_graphs_can_be_swept_and_listed_as_points():
    graphs = [nx.complete_graph(4), nx.complete_graph(5)]
    swept = anax.run(SHORT, topology=graphs)
    assert swept.graph.nunique() == 2
    assert list(swept.hops_mean) == [1, 1]
    listed = anax.run(SHORT, points=pd.DataFrame([{"topology": graph} for graph in graphs]))
    assert list(listed.digest) == list(swept.digest)


def test_a_campaign_resumes_without_the_graph(program, caplog):
    ring = nx.cycle_graph(5)
    assert len(anax.run(SHORT, topology=ring, seed=[1, 2], out="out", shard=(0, 2))) == 1
    resumed = program("resume", "out")
    shuffled = nx.Graph([(v, u) for u, v in reversed(list(ring.edges))])
    assert list(anax.run(SHORT, topology=shuffled, seed=[1, 2], out="out").digest) == list(
        resumed.digest
    )
    assert "2 of 2 points are already done" in caplog.text


def test_an_attribute_that_means_nothing_gets_a_warning():
    graph = nx.path_graph(3)
    graph.add_edge(0, 1, weight=2, note="}\n#nodes 9 at 0")
    with pytest.warns(anax.AnaxWarning, match="is ignored"):
        frame = anax.run(SHORT, topology=graph)
    assert frame.digest[0] == digest_of("0 1\n1 2\n")


def star(hub=(), link=(), **leaves):
    graph = nx.star_graph(2)
    graph.add_nodes_from([1, 2], **leaves)
    graph.add_node(0, **dict(hub))
    graph.add_edge(0, 1, **dict(link))
    return graph


def test_the_empty_cells_of_a_frame_are_no_attributes():
    graph = star({"host": np.nan, "nodes": np.nan}, {"latency": np.nan}, host=True)
    assert anax.run(SHORT, topology=graph).digest[0] == digest_of("#nodes 2 at 0\n")
    links = nx.Graph([(0, 1, {"gbps": np.float32(13.64), "latency": np.nan})])
    assert anax.plan(topology=links).link_gbps[0] == 13.64


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.Graph({"a": ["b"], "lonely": []}), "'lonely' has no link"),
        (nx.Graph([("a", "b"), ("b", "b")]), "'b' is linked to itself"),
        (nx.DiGraph([(0, 1)]), "must be undirected"),
        (nx.Graph([(0, 1, {"latency": "soon"})]), r": graph-\w+:1: .*soon"),
        (nx.Graph([(0, 1), (2, 3)]), "apart|reach|connected"),
        (star(host="False"), "host='False', which is not True or False"),
        (star(host=True, nodes=4), "a host is one node"),
        (star(nodes=0), "no vertex has nodes above 0"),
        (star(link={"gbps": "5ns"}, host=True), "gbps='5ns'"),
        (star(link={"latency": np.timedelta64(500, "ns")}), "timedelta64. is not a latency"),
        (nx.Graph(), "no links|empty"),
    ],
)
def test_bad_graphs_are_refused(graph, message):
    with pytest.raises(anax.InputError, match=message):
        anax.plan(topology=graph)
