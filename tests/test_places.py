"""Names of places, wherever a point or a box goes."""

import numpy as np
import pytest

from diagram_tools import SIZE, arrow, drawing, node, system
from support import fx, fx_json, refused, still, write

OVER = ["--image", "system.svg", "--color", "red"]


@pytest.fixture(autouse=True)
def diagram(in_empty_folder):
    write("system.svg", system())


def same(first, second, size=SIZE):
    return (still(*first, size=size) == still(*second, size=size)).all()


def is_red(picture):
    return picture[..., 0] - picture[..., 1] > 100


def test_info_gives_the_fixed_form_in_the_pixels_of_the_frame():
    found = fx_json("info", "system.svg", "--size", "1280x720")
    assert found["size"] == [1280, 720]
    places = {place["name"]: place for place in found["places"]}
    assert list(places) == ["Web", "API", "Database", "Cache"]
    assert places["API"]["box"] == [400, 80, 200, 80]
    x, y, width, height = places["API"]["label"]
    assert abs(x + width / 2 - 500) < 3 and 100 < y < y + height < 140
    pairs = [(edge["from"], edge["to"]) for edge in found["edges"]]
    assert pairs == [("Web", "API"), ("API", "Database"), ("Database", "Cache"), ("Cache", "Web")]
    assert found["edges"][0]["points"] == [[240, 120], [380, 120]]
    assert fx_json("info", "system.svg")["size"] == [1920, 1080]
    assert fx_json("info", "radar", "--size", "300x200")["places"] == []
    listed = fx("info", "system.svg").stdout.decode()
    assert "API -> Database" in listed and "600,120,300,120" in listed


def test_a_loose_end_is_null_and_a_drawing_without_edges_can_be_listed():
    write("loose.svg", drawing(node("A", 20, 40) + arrow("M120 60 H400")))
    (edge,) = fx_json("info", "loose.svg")["edges"]
    assert (edge["from"], edge["to"]) == ("A", None)
    found = fx_json("info", write("bare.svg", drawing(node("A", 20, 40))))
    assert [place["name"] for place in found["places"]] == ["A"] and found["edges"] == []


@pytest.mark.parametrize(
    "effect, named, typed",
    [
        ("brackets", "--box=Database", "--box=470,280,100,40"),
        ("brackets", "--box=Web;API", "--box=20,40,280,40"),
        ("alert", "--at=image@dataBASE", "--at=520,300"),
        ("alert", "--at=Web->API", "--at=155,60"),
        ("fly-line", "--to=Cache", "--to=270,300"),
        ("flow", "--points=Web;320,180;Cache", "--points=70,60;320,180;270,300"),
    ],
)
def test_a_name_stands_for_its_pixels(effect, named, typed):
    assert same([effect, *OVER, named], [effect, *OVER, typed])


def test_names_match_whatever_their_case_accents_or_line_breaks():
    words = '<tspan x="70" dy="-6">Caf\u00e9 \u00d8st,</tspan><tspan x="70" dy="14">No. 2</tspan>'
    write(
        "system.svg", drawing(node(words, 20, 40) + node("a@b", 200, 40) + node("Wait...", 400, 40))
    )
    for name in ["CAFE ost, no. 2", "Cafe\u0301 \u00d8st,\nNo. 2", "no. 2"]:
        assert same(["alert", *OVER, "--at", name], ["alert", *OVER, "--at=70,60"])
    assert same(["alert", *OVER, "--at=a@b"], ["alert", *OVER, "--at=250,60"])
    assert same(["alert", *OVER, "--at=wait..."], ["alert", *OVER, "--at=450,60"])
    assert is_red(still("system.svg", "--alert", "cafe ost, no. 2, a@b", size=SIZE))[40, 70]


def test_an_element_is_a_place_by_its_id():
    pump = '<g id="pump" transform="scale(2)"><circle cx="50" cy="60" r="20"/></g>'
    write("system.svg", drawing(pump))
    assert same(["alert", *OVER, "--at", "#pump"], ["alert", *OVER, "--at", "100,120"])
    assert "'pomp'" in refused("alert", *OVER, "--at", "#pomp", "out.png")


def test_an_effect_follows_an_edge_of_more_than_sixteen_points():
    wave = "M40 180" + "".join(f" q35 {way * 260} 70 0" for way in [1, -1] * 4)
    write("system.svg", drawing(arrow(wave, extra='id="wave"')))
    (edge,) = fx_json("info", "system.svg", "--size", "%dx%d" % SIZE)["edges"]
    points = np.array(edge["points"]).astype(int)
    assert len(points) > 100
    args = ["--points", "#wave", "--width", 0.5, "--no-ends"]
    bare = still("flow", *OVER, *args, "--opacity", 0, size=SIZE)
    change = np.abs(still("flow", *OVER, *args, size=SIZE) - bare).max(axis=2)
    assert (change[points[:, 1], points[:, 0]] > 8).all()
    x = np.arange(40, 600)
    share = (x - 40) % 70 / 70
    off_the_wave = 180 - 60 * (-1) ** ((x - 40) // 70)
    assert not change[off_the_wave, x][(share > 0.3) & (share < 0.7)].any()


def test_an_effect_keeps_the_corners_of_an_edge():
    args = ["flow", *OVER, "--points", "Cache->Web", "--radius", 100]
    assert is_red(still(*args, size=SIZE))[299:301, 69:71].any()


def test_unknown_and_ambiguous_names_list_the_candidates():
    assert "did you mean 'Database'" in refused("alert", *OVER, "--at", "Databse", "out.png")
    assert "'Web', 'API'" in refused("alert", *OVER, "--view", "Tokyo", "out.png")
    assert "no layer here has places" in refused("alert", "--at", "Database", "out.png")
    assert "image" in refused("alert", *OVER, "--at", "arch@Web", "out.png")
    write("system.svg", drawing(node("Worker", 20, 40) + node("Worker", 200, 40)))
    message = refused("alert", *OVER, "--at", "worker", "out.png")
    assert "ambiguous" in message and "#node-1" in message and "250,60" in message
    assert same(["alert", *OVER, "--at=#node-2"], ["alert", *OVER, "--at=250,60"])


TWO = """size: 640x360
layers:
  - {effect: blink, color: red, box: [20, 20], at: %s}
  - {diagram: system.svg, id: old, box: [0, 0, 320, 180], opacity: 0}
  - {diagram: system.svg, id: new, box: [320, 180, 320, 180], opacity: 0}
"""


def test_a_layer_is_named_where_several_have_the_place_and_may_lie_above():
    message = refused(write("two.yaml", TWO % "API"), "out.png")
    assert "two.yaml:3" in message and "'old@API', 'new@API'" in message
    assert same([write("a.yaml", TWO % "new@API")], [write("b.yaml", TWO % "[445, 210]")])


def test_a_mark_follows_its_place_when_a_step_moves_the_diagram():
    steps = "steps: [{}, {new.box: [0, 0, 640, 360]}]\n"
    write("a.yaml", TWO % "new@API" + steps)
    rows, columns = np.nonzero(is_red(still("a.yaml", "--step", 2, size=SIZE)))
    assert (round(columns.mean() + 0.5), round(rows.mean() + 0.5)) == (250, 60)


def test_a_view_shows_a_place_with_room_round_it():
    found = fx_json("info", "system.svg", "--size", "640x360", "--view", "API")
    assert found["places"][1]["box"][::2] == [170, 300]
    picture = still("system.svg", "--view", "API", size=SIZE)
    assert tuple(picture[140, 180, :3]) == (221, 232, 255)


def test_a_label_keeps_off_the_other_nodes():
    rows = [node("Top", 270, 100), node("Middle", 270, 150), node("Low", 270, 200)]
    write("system.svg", drawing("".join(rows)))
    args = ["brackets", *OVER, "--box", "Middle"]
    change = still(*args, "--label", "The bottleneck", size=SIZE) != still(*args, size=SIZE)
    assert (
        change.any() and not change[100:140, 270:370].any() and not change[200:240, 270:370].any()
    )
