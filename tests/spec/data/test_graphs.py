import csv

import pytest
from support.parameters import instances, parameter

from framework.model.errors import InputError
from framework.spec.parameters import from_argument, from_node
from framework.spec.sources import read_source

GRAPH = "{type: graph}"


def read(text):
    (graph,) = instances(GRAPH, text)
    return graph


@pytest.mark.parametrize(
    "text",
    [
        "c a comment\np edge 4 2\ne 1 2\ne 2 3",
        "My graph\nP COL 4 4\nE 1 2\nE 2 1\n\nn 1 7\ne 2 3\ne\t3\t2",
        "# edges\n1 2\n2 3  # the last\n4",
        "1-2\n2 -- 3\n4",
        "source,target\n1,2\n,\n2,3\n4,",
        "sep=;\nTarget;Source\n2;1\n3;2\n4",
        "Source,Target,Type,Weight\n1,2,Undirected,1.0\n2,3,Undirected,1.0\n4",
        "My graph\n1\t2\n2\t3\n4",
        '{"p": {"1": [2], "3": ["2"], "4": []}}',
        "[[1, 2], [2, 3], [4]]",
    ],
)
def test_one_graph_saved_in_many_ways(text):
    graph = read(text)
    assert graph.weights == {1: {2: 1}, 2: {1: 1, 3: 1}, 3: {2: 1}, 4: {}}
    assert len(graph.edges) == 2


def test_weights():
    expected = {"New York": {"NO": 5}, "NO": {"New York": 5, "SE": 0}, "SE": {"NO": 0}}
    for text in ['"New York" NO 5\nNO SE 0', "city;next;km\nNew York;NO;5\nSE;NO;0\nNO;SE;0"]:
        assert read(text).weights == expected
    for text in ["{New York: [NO], NO: {New York: 5, SE: 0}}", "[[New York, NO, 5], NO SE 0]"]:
        p = parameter(f"{{type: graph, default: {text}}}")
        assert from_node(p, p.default).weights == expected
    edges = [("New York", "NO", 5), ("NO", "SE", 0)]
    assert from_argument(parameter(GRAPH), edges).weights == expected


def test_edges_keep_the_order_written():
    p = parameter("{type: graph, default: {a: [b], c: {a: 2}}}")
    assert from_node(p, p.default).edges == [("a", "b"), ("c", "a")]


def test_a_first_line_of_counts():
    assert read("3 2\n1 2 7\n2 3 8").edges == [(1, 2), (2, 3)]
    assert read("1 2\n2 3\n3 1").edges == [(1, 2), (2, 3), (3, 1)]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("p edge 2 1\ne 1 3", 2, "no node 3"),
        ("p edge 3 3\ne 1 2", 1, "promises 3 edges, but the file has 1"),
        ("p edge 3 1\ne 1", 2, "not a line of a DIMACS graph"),
        ("p edge 999999999999 0", 1, "limit"),
        ("c no header\ne 1 2\ne 2 3", 2, "p edge"),
        ("a b 1\nb a 2", 2, "weighs 2 here and 1 before"),
        ("Oslo,Bergen\nOSLO,Bodo\nBodo,Oslo", 2, "one node or two"),
        ("a,b,1\n,b,2", 2, "node is missing"),
        ("from,to,km,minutes\na,b,1,2", 1, "which column"),
        ("a b 1\nb c", 2, "no weight"),
        ("a b 1\nb c far", 2, "must be a number"),
        ("0 1 1\n1 0 1\n1 1 0", 1, "matrix"),
        ("3 2\n1 2\n1 3", 1, "two ways"),
    ],
)
def test_refusals(text, line, message):
    with pytest.raises(InputError, match=message) as caught:
        read(text)
    assert caught.value.place.line == line


def test_published_graphs(data):
    with (data / "coloring" / "expected.tsv").open() as file:
        table = list(csv.DictReader(file, delimiter="\t"))
    assert table
    for row in table:
        graph = read(read_source(data / "coloring" / row["file"]).text)
        assert len(graph.weights) == int(row["vertices"])
        assert len(graph.edges) == int(row["distinct_edges"])


@pytest.mark.parametrize("text", ["to,weight\na,3\nb,4", "Roads\nCost;Target\n3;1\n4;2"])
def test_headings_for_one_end_are_no_edge(text):
    with pytest.raises(InputError, match="only one end"):
        read(text)


@pytest.mark.parametrize("headings", ["from,to,weight", "to,weight", "From To Weight"])
def test_headings_above_weighted_edges(headings):
    assert read(f"{headings}\na,b,3").weights == {"a": {"b": 3}, "b": {"a": 3}}
