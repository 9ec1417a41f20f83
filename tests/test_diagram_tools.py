"""The nodes and edges that are read from each tool's markup."""

import base64
import random
import urllib.parse
import zlib
from xml.sax.saxutils import quoteattr

import numpy as np
import pytest

from diagram_tools import graphviz
from support import frames, fx, fx_json, write


def read(svg, *args):
    return fx_json("info", write("diagram.svg", svg), *args)


def arrows(svg):
    return [f"{edge['from']} > {edge['to']}" for edge in read(svg)["edges"]]


def check_ends(found):
    """Each edge's points start at the one node and end at the other."""
    centres = {p["name"]: np.add(p["box"][:2], np.divide(p["box"][2:], 2)) for p in found["places"]}
    for edge in found["edges"]:
        ends = np.array([edge["points"][0], edge["points"][-1]])
        nodes = np.array([centres[edge["from"]], centres[edge["to"]]])
        away = [np.linalg.norm(ends - pair, axis=1).sum() for pair in (nodes, nodes[::-1])]
        assert away[0] <= away[1], edge


def test_graphviz():
    source = """digraph {
        subgraph cluster_0 { label=Zone; a [label="Web\\nserver"]; b [label="In Out"] }
        a -> b:n [label=calls]; c -> b [dir=back]; c -> c; "x->y" -> c [arrowhead=odiamond]
        a -> c [dir=both, arrowtail=dot]; a -> d [style=invis]
    }"""
    assert sorted(arrows(graphviz(source))) == [
        "In Out > c",
        "Web server > In Out",
        "Web server > c",
        "c > c",
        "x->y > c",
    ]
    fx(
        "diagram.svg",
        "--path",
        "a->b->c, x->y->c",
        "--alert",
        "Zone",
        "--size",
        "160x90",
        "out.png",
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_graphs_are_read_back(seed):
    chance = random.Random(seed)
    shapes = ["box", "ellipse", "diamond", "cylinder", "plaintext", "component", "doublecircle"]
    lines = [f"n{i} [shape={chance.choice(shapes)}]" for i in range(9)]
    expected = []
    for _ in range(14):
        one, other = chance.sample(range(9), 2)
        is_back, head = chance.random() < 0.3, chance.choice(["normal", "vee", "empty", "dot"])
        way = "back" if is_back else "forward"
        lines.append(f"n{one} -> n{other} [dir={way}, arrowhead={head}, arrowtail={head}]")
        expected.append(f"n{other} > n{one}" if is_back else f"n{one} > n{other}")
    splines = chance.choice(["spline", "ortho", "polyline"])
    svg = graphviz("digraph { splines=%s; %s }" % (splines, "; ".join(lines)))
    assert sorted(arrows(svg)) == sorted(expected)
    check_ends(read(svg, "--size", "900x900"))


def test_the_pieces_of_merged_edges_make_whole_lines():
    source = "digraph { concentrate=true; a -> b -> c -> d -> e; a -> e; b -> e; a -> d }"
    svg = graphviz(source)
    groups = svg.split('class="edge"')[1:]
    assert max(group.split("</g>")[0].count("<path") for group in groups) > 1
    found = read(svg, "--size", "400x900")
    boxes = {place["name"]: place["box"] for place in found["places"]}
    for edge, group in zip(found["edges"], groups):
        if "<polygon" in group.split("</g>")[0]:
            assert abs(edge["points"][-1][1] - boxes[edge["to"]][1]) < 40, edge


def test_an_undirected_edge_can_be_followed_either_way():
    write("graph.svg", graphviz("graph { a -- b -- c }"))
    fx("graph.svg", "--path", "c->b->a", "--size", "160x90", "out.png")


FLOWCHART = """flowchart LR
    subgraph zone [Data centre]
        api_v2[API<br>gateway] -->|reads| db[(Orders)]
    end
    user((User)) --> api_v2
    db <--> cache{Cache?}
    cache -.-> cache
    cache ==o user
"""


@pytest.mark.parametrize("config", [{}, {"look": "handDrawn"}, {"htmlLabels": False}])
def test_mermaid_flowchart(mermaid, config):
    svg = mermaid(FLOWCHART, **config)
    assert sorted(arrows(svg)) == [
        "API gateway > Orders",
        "Cache? > Cache?",
        "Cache? > User",
        "Orders > Cache?",
        "User > API gateway",
    ]
    found = read(svg, "--size", "900x400")
    check_ends(found)
    names = {place["name"] for place in found["places"]}
    assert names == {"Data centre", "API gateway", "Orders", "User", "Cache?"}
    fx("diagram.svg", "--path", "cache->db", "--size", "160x90", "out.png")


def test_mermaid_states_and_classes(mermaid):
    states = arrows(mermaid("stateDiagram-v2\nIdle --> Busy: job\nBusy --> Idle\nBusy --> Failed"))
    assert states == ["Idle > Busy", "Busy > Idle", "Busy > Failed"]
    assert arrows(
        mermaid(
            'classDiagram\nAnimal <|-- Duck\nPond o--> Duck\nDuck : +swim()\nnote for Duck "wet"'
        )
    ) == [
        "Duck > Animal",
        "Pond > Duck",
    ]


def test_mermaid_animates_its_own_edges(mermaid):
    write("own.svg", mermaid("flowchart LR\nA e1@--> B\nB --> C\ne1@{ animate: true }"))
    clip = frames("own.svg", "--duration", 1, size=(400, 100))
    columns = np.nonzero((clip != clip[0]).any(axis=(0, 1, 3)))[0]
    assert len(columns) > 10 and columns.max() < 200


def test_a_sequence_plays_its_messages_in_order(mermaid):
    source = """sequenceDiagram
        autonumber
        actor Ann
        Ann->>+Shop: order
        Shop->>Shop: check
        loop retries
            Shop-)Bank: charge
        end
        Note over Bank: slow
        Bank--xShop: refused
        Shop-->>-Ann: sorry
    """
    svg = mermaid(source)
    assert arrows(svg) == ["Ann > Shop", "Shop > Shop", "Shop > Bank", "Bank > Shop", "Shop > Ann"]
    clip = frames("diagram.svg", "--fps", 20, size=(400, 400))
    rest = frames("diagram.svg", "--edges", "none", "--duration", 0.1, size=(400, 400))[0]
    peaks = []
    for edge in read(svg, "--size", "400x400")["edges"]:
        points = np.array(edge["points"])
        x, y = (points[(len(points) - 1) // 2] + points[len(points) // 2]).astype(int) // 2
        near = np.s_[..., y - 2 : y + 3, x - 2 : x + 3, :]
        peaks.append(np.abs(clip[near] - rest[near]).sum(axis=(1, 2, 3)).argmax())
    assert (np.diff(peaks) > 5).all()


# The rest are written after the structure of each tool's exports.


def page(body, root=""):
    space = 'xmlns="http://www.w3.org/2000/svg" font-family="Inter" font-size="12"'
    return f'<svg {space} width="500" height="300" viewBox="0 0 500 300" {root}>{body}</svg>'


def words(text, x, y):
    return f'<text x="{x}" y="{y}" text-anchor="middle">{text}</text>'


def drawio_box(name, x, y, events="all"):
    box = f'<rect x="{x}" y="{y}" width="80" height="40" fill="#fff" stroke="#000"'
    return f'{box} pointer-events="{events}"/><g>{words(name, x + 40, y + 24)}</g>'


def drawio_path(path, events, fill="none"):
    paint = f'fill="{fill}" stroke="#000" stroke-miterlimit="10"'
    return f'<path d="{path}" {paint} pointer-events="{events}"/>'


def drawio_model(cells, is_packed):
    model = f'<mxGraphModel><root><mxCell id="1"/>{cells}</root></mxGraphModel>'
    if is_packed:
        deflated = zlib.compress(urllib.parse.quote(model).encode())[2:-4]
        model = base64.b64encode(deflated).decode()
    other = '<diagram><mxGraphModel><root><mxCell id="e" edge="1" source="b" target="a"/>'
    other += "".join(f'<mxCell id="x{i}"/>' for i in range(9)) + "</root></mxGraphModel></diagram>"
    return "content=" + quoteattr(f"<mxfile>{other}<diagram>{model}</diagram></mxfile>")


def vertex(name, x, y):
    geometry = f'<mxGeometry x="{x}" y="{y}" width="80" height="40"/>'
    return f'<mxCell id="{name}" vertex="1" parent="1">{geometry}</mxCell>'


def test_drawio_without_a_model():
    icon = '<ellipse cx="60" cy="200" rx="8" ry="8" fill="none" stroke="#000"/>'
    icon += drawio_path("M60 208 V230 M45 214 H75 M60 230 L45 250 M60 230 L75 250", "all")
    body = drawio_path("M106 60 H300", "stroke") + drawio_path("M101 60 l7 -4 v8 Z", "all", "#000")
    body += words("replies", 200, 56) + drawio_box("Client", 20, 40) + drawio_box("Server", 300, 40)
    body += icon + words("User", 60, 266) + drawio_path("M60 192 V80", "stroke")
    body += drawio_path("M300 200 H380", "all")
    found = read(page(body))
    assert arrows(page(body)) == ["Server > Client", "User > Client"]
    assert [place["name"] for place in found["places"]] == ["Client", "Server", "User"]


@pytest.mark.parametrize("is_packed", [False, True])
def test_drawio_takes_ends_from_the_model_of_the_page_that_is_drawn(is_packed):
    cells = vertex("a", 20, 40) + vertex("b", 300, 40) + vertex("c", 200, 40)
    cells += '<mxCell id="e" edge="1" source="a" target="b"/><mxCell id="f" edge="1"/>'
    drawn = {
        "a": drawio_box("A", 20, 40),
        "b": drawio_box("B", 300, 40),
        "c": drawio_box("C", 200, 70),
        "e": drawio_path("M100 60 H270", "stroke"),
        "f": drawio_path("M20 200 h60 v-9 l20 14 l-20 14 v-9 h-60 Z", "all"),
    }
    body = "".join(f'<g data-cell-id="{name}">{shapes}</g>' for name, shapes in drawn.items())
    assert arrows(page(body, drawio_model(cells, is_packed))) == ["A > B"]
    assert "1 of the edges" in fx("diagram.svg", "--size", "160x90", "out.png").stderr


def test_an_edge_to_a_row_of_a_table_ends_at_the_table():
    cells = vertex("a", 20, 40) + vertex("t", 300, 40)
    cells += '<mxCell id="r" vertex="1" parent="t" style="shape=tableRow"/>'
    cells += '<mxCell id="e" edge="1" source="a" target="r"/>'
    drawn = {
        "a": drawio_box("Orders", 20, 40),
        "t": drawio_box("Users", 300, 40),
        "r": '<rect x="300" y="80" width="80" height="20" fill="#eee"/>',
        "e": drawio_path("M100 60 L300 90", "stroke"),
    }
    body = "".join(f'<g data-cell-id="{name}">{shapes}</g>' for name, shapes in drawn.items())
    assert arrows(page(body, drawio_model(cells, False))) == ["Orders > Users"]


def test_a_box_without_words_is_named_by_the_one_thing_in_it():
    body = drawio_box("Client", 20, 40) + drawio_path("M100 60 H250", "stroke")
    body += '<rect x="250" y="10" width="240" height="200" fill="none" stroke="#000"/>'
    body += drawio_box("Lambda", 330, 90)
    assert arrows(page(body)) == ["Client > Lambda"]


def test_a_node_at_the_rim_of_its_group_is_the_end():
    body = '<rect x="200" y="10" width="280" height="200" fill="none" stroke="#000"/>'
    body += words("Zone", 340, 26) + drawio_box("Server", 202, 40) + drawio_box("Client", 20, 40)
    assert arrows(page(body + drawio_path("M100 60 H200", "stroke"))) == ["Client > Server"]


TWO_BOXES = drawio_box("A", 20, 40) + drawio_box("B", 300, 40)


def drawio_arrow(x1, x2, y):
    head = drawio_path(f"M{x2} {y} l-7 -4 v8 Z", "all", "#000")
    return drawio_path(f"M{x1} {y} H{x2 - 6}", "stroke") + head


def test_a_dividing_rule_moves_only_if_it_is_asked_for():
    rule = drawio_path("M10 200 H490", "stroke").replace("<path", '<path id="rule"')
    svg = page(TWO_BOXES + drawio_arrow(100, 300, 60) + rule)
    assert arrows(svg) == ["A > B"]
    assert len(read(svg, "--edges", "#rule")["edges"]) == 2


def test_the_shadow_of_an_edge_is_no_edge():
    shadow = drawio_path("M100 60 H294", "stroke")
    shadow = shadow.replace("/>", ' transform="translate(2,3)" opacity="0.25"/>')
    assert arrows(page(TWO_BOXES + shadow + drawio_arrow(100, 300, 60))) == ["A > B"]


def test_an_arrow_that_stops_short_joins_what_it_points_at():
    body = TWO_BOXES + drawio_arrow(135, 265, 60) + drawio_arrow(135, 265, 120)
    assert arrows(page(body)) == ["A > B", "None > None"]


def test_an_edge_that_stops_on_another_goes_where_that_goes():
    body = TWO_BOXES + drawio_box("C", 160, 200) + drawio_arrow(100, 300, 60)
    assert arrows(page(body + drawio_path("M200 200 V60", "stroke"))) == ["A > B", "C > B"]


def test_an_icon_is_named_by_the_words_beside_it_and_the_page_is_no_node():
    body = '<rect width="500" height="300" fill="#fff"/>' + words("Backend", 375, 64)
    body += drawio_arrow(2, 300, 60) + '<circle cx="320" cy="60" r="20"/>'
    assert arrows(page(body)) == ["None > Backend"]


def test_drawio_finds_unmarked_edges_by_the_model():
    cells = vertex("a", 520, 140) + vertex("b", 800, 140)
    cells += '<mxCell id="e" edge="1" source="a"><mxGeometry>'
    cells += '<mxPoint x="560" y="350" as="targetPoint"/></mxGeometry></mxCell>'
    body = drawio_box("A", 20, 40, "none") + drawio_box("B", 300, 40, "none")
    body += drawio_path("M60 80 V250", "none") + drawio_path("M340 80 V250", "none")
    assert arrows(page(body, drawio_model(cells, True))) == ["A > None"]


@pytest.mark.parametrize("has_cell_ids", [False, True])
def test_traffic_runs_along_the_middle_of_a_block_arrow(has_cell_ids):
    cells = vertex("a", 20, 40) + vertex("b", 300, 200)
    cells += '<mxCell id="e" edge="1" style="shape=flexArrow" source="a" target="b"/>'
    outline = "M100 55 H345 V180 H355 L340 200 L325 180 H335 V65 H100 Z"
    drawn = {"a": drawio_box("A", 20, 40), "b": drawio_box("B", 300, 200)}
    drawn["e"] = drawio_path(outline, "all", "#eee")
    group = '<g data-cell-id="%s">%s</g>' if has_cell_ids else "<!-- %s -->%s"
    svg = page("".join(group % item for item in drawn.items()), drawio_model(cells, False))
    (edge,) = read(svg, "--size", "500x300")["edges"]
    assert (edge["from"], edge["to"]) == ("A", "B")
    assert edge["points"] == [[100, 60], [340, 60], [340, 200]]
    clip = frames("diagram.svg", "--style", "dash", "--duration", 0.4, size=(500, 300))
    assert np.ptp(clip[:, 60, 120:320, 0]) > 100 and (clip[:, 55, 120:320, 0] < 200).all()


def test_a_lifeline_that_was_drawn_by_hand_is_no_edge():
    def arrow(y):
        return drawio_path(f"M100 {y} H334", "stroke") + drawio_path(f"M340 {y} l-7 -4 v8 Z", "all")

    body = drawio_box("Queue", 300, 20) + drawio_path("M340 280 V60", "stroke")
    body += drawio_box("Put", 20, 100) + arrow(120) + drawio_box("Get", 20, 200) + arrow(220)
    assert arrows(page(body)) == ["Put > Queue", "Get > Queue"]


@pytest.mark.parametrize("is_encoded", [False, True])
def test_d2(is_encoded):
    def group(key, body):
        escaped = key.replace("<", "&lt;").replace(">", "&gt;")
        name = base64.b64encode(escaped.encode()).decode()
        return f'<g class="{name}">{body}</g>' if is_encoded else f'<g id="{escaped}">{body}</g>'

    def shape(key, name, x):
        box = f'<g class="shape"><rect x="{x}" y="40" width="80" height="40" fill="#eef"/></g>'
        return group(key, box + words(name, x + 40, 64))

    body = '<marker id="m" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto">'
    body += '<path d="M8 0 L0 4 L8 8 Z" class="connection"/></marker>'
    body += '<mask id="k"><rect width="500" height="300" fill="#fff"/></mask>'
    line = '<path d="M130 60 H270" class="connection" fill="none" stroke="#00f" mask="url(#k)" '
    body += shape("vpc.a", "First", 20) + shape("vpc.b", "Second", 300)
    body += group("vpc.(a <- b)[0]", line + 'marker-start="url(#m)"/>')
    assert arrows(page(body)) == ["Second > First"]


def plantuml(body):
    return page(f'<g stroke="#000">{body}</g>', 'zoomAndPan="magnify"')


def plantuml_box(name, x, y):
    box = f'<rect x="{x}" y="{y}" width="80" height="30" fill="#eee"/>'
    return box + words(name, x + 40, y + 20)


def line(x1, y1, x2, y2):
    return f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>'


def test_plantuml_links_may_run_against_their_arrows():
    body = f'<g id="elem_a_1">{plantuml_box("Shop", 20, 40)}</g>'
    body += f'<g id="elem_b">{plantuml_box("Bank", 300, 40)}</g>'
    body += '<g id="link_a_1_b"><path id="a_1-backto-b" d="M106 55 H300" fill="none"/>'
    body += '<polygon points="100,55 109,51 105,55 109,59"/></g>'
    assert arrows(plantuml(body)) == ["Bank > Shop"]


def test_the_line_to_a_note_is_no_edge():
    body = ""
    for i, name in enumerate(["Shop", "Bank", "GMN7"]):
        body += f'<g class="entity" id="e{i}" data-qualified-name="{name}">'
        body += plantuml_box(name, 20 + 180 * i, 40) + "</g>"
    for i in range(2):
        body += f'<g class="link" data-entity-1="e{i}" data-entity-2="e{i + 1}">'
        body += f'<path d="M{100 + 180 * i} 55 h100" fill="none"/></g>'
    assert arrows(plantuml(body)) == ["Shop > Bank"]


def test_plantuml_activities_have_edges_of_several_lines():
    body = '<polygon points="32,40 88,40 100,52 88,64 32,64 20,52" fill="#eee"/>'
    body += words("yes", 75, 76) + words("Paid?", 60, 56) + plantuml_box("Ship", 260, 200)
    body += line(100, 52, 300, 52) + '<polygon points="296,120 300,130 304,120 300,124"/>'
    body += line(300, 52, 300, 200) + '<polygon points="296,190 300,200 304,190 300,194"/>'
    assert arrows(plantuml(body)) == ["Paid? > Ship"]


def test_plantuml_sequences_have_bare_lines():
    body = line(60, 40, 60, 260) + line(340, 40, 340, 260)
    body += "".join(plantuml_box(n, x, y) for n, x in [("A", 20), ("B", 300)] for y in (10, 260))
    body += line(61, 150, 71, 146) + line(61, 150, 71, 154) + line(61, 150, 339, 150)
    body += '<polygon points="328,76 338,80 328,84 332,80"/>' + line(60, 80, 334, 80)
    body += line(340, 100, 380, 100) + line(380, 100, 380, 113) + line(341, 113, 380, 113)
    body += '<polygon points="351,109 341,113 351,117 347,113"/>'
    body += line(60, 200, 328, 200) + line(40, 230, 360, 230)  # a lost message, and a rule
    assert arrows(plantuml(body)) == ["A > B", "B > B", "B > A", "A > B"]
    assert len(read(plantuml(body))["places"]) == 2


def test_an_actor_with_a_badge_does_not_take_the_lifelines_for_its_body():
    body = line(60, 50, 60, 260) + line(340, 50, 340, 260)
    for name, x in ("Main", 60), ("Tool", 340):
        body += f'<circle cx="{x - 20}" cy="38" r="11" fill="#ade"/>' + words(name, x + 12, 42)
    body += '<polygon points="328,76 338,80 328,84 332,80"/>' + line(60, 80, 334, 80)
    assert arrows(plantuml(body)) == ["Main > Tool"]


@pytest.mark.parametrize("zoom", [1, 3])
def test_excalidraw_strokes_are_doubled(zoom):
    def stroke(path):
        return f'<path d="{path}" fill="none" stroke="#000"/>'

    def box(x):
        sides = "M0 0 H80 M1 1 H79 M80 0 V40 M81 1 V39 M80 40 H0 M79 41 H1 M0 40 V0 M1 39 V1"
        return f'<g stroke-linecap="round" transform="translate({x} 40)">{stroke(sides)}</g>'

    parts = ["M120 60 L200 90 M121 61 L199 89 M200 90 L280 60 M201 91 L279 61"]
    parts += ["M255 60 L280 60 M256 61 L279 60", "M262 77 L280 60 M263 76 L280 61"]
    body = "<!-- svg-source:excalidraw -->" + box(20) + box(300)
    body += '<g stroke-linecap="round">' + "".join(f"<g>{stroke(p)}</g>" for p in parts) + "</g>"
    body += f'<g>{words("Idea", 60, 64)}</g><g>{words("Plan", 340, 64)}</g>'
    svg = page(body).replace('"500" height="300"', f'"{500 * zoom}" height="{300 * zoom}"')
    (edge,) = read(svg, "--size", "500x300")["edges"]
    assert edge["points"] == [[120, 60], [200, 90], [280, 60]]
    assert (edge["from"], edge["to"]) == ("Idea", "Plan")
