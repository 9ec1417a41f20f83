"""The user's rows on the radar, the map and the globe."""

import itertools
import json
import re

import numpy as np
import pytest
from support import ROOT, assert_twins_agree, decode, frames, fx, fx_json, laid_on, peak_megabytes
from support import psnr, refused, still, write

CLEAR = ("--background", "transparent")
OFFICES = "name,staff\nLondon,400\nNew York,100\nTokyo,25\nSydney,60\nSão Paulo,9\n"


def table(header, rows, path="t.csv"):
    return write(path, "\n".join([header, *(",".join(map(str, row)) for row in rows)]))


def survey(*args, size=(1920, 1080)):
    return fx_json("info", *args, "--size", "%dx%d" % size)


def centre(place):
    x, y, width, height = place["box"]
    return np.array([x + width / 2, y + height / 2])


def round_about(picture, point, reach):
    x, y = np.floor(point).astype(int)
    return picture[..., y - reach : y + reach + 1, x - reach : x + reach + 1, :]


def random_sites(count, seed, spread=1.0):
    random = np.random.default_rng(seed)
    return [
        (
            "".join(random.choice(list("Wilma "), random.integers(2, 14))).strip() + str(i),
            round(spread * random.uniform(-55, 70), 3),
            round(spread * random.uniform(-180, 180), 3),
            i + 1,
        )
        for i in range(count)
    ]


def equal_earth(lat, lon):
    t = np.arcsin(np.sqrt(3) / 2 * np.sin(lat))
    a1, a2, a3, a4 = 1.340264, -0.081106, 0.000893, 0.003796
    x = 2 * np.sqrt(3) * lon * np.cos(t)
    x /= 3 * (9 * a4 * t**8 + 7 * a3 * t**6 + 3 * a2 * t**2 + a1)
    return x, a4 * t**9 + a3 * t**7 + a2 * t**3 + a1 * t


def azimuthal(lat, lon, middle):
    k = np.sqrt(2 / (1 + np.sin(middle) * np.sin(lat) + np.cos(middle) * np.cos(lat) * np.cos(lon)))
    north = np.cos(middle) * np.sin(lat) - np.sin(middle) * np.cos(lat) * np.cos(lon)
    return k * np.cos(lat) * np.sin(lon), k * north


# Ports, then a point well inland, then one well out at sea.
COASTS = {
    "world": [(-33.92, 18.43), (21.3, -157.86), (64.15, -21.95), (-33.87, 151.2), (-12.05, -77.05)]
    + [(35.69, 139.75), (23, 10), (-30, -20)],
    "europe": [(41.15, -8.64), (57.15, -2.1), (43.29, 5.37), (43.2, 27.92), (49, 15), (46, -8)],
    "dateline": [(-36.85, 174.76), (-18.13, 178.44), (-13.84, -171.74), (-44, 171), (-30, -175)],
}


@pytest.mark.parametrize("region", COASTS)
def test_cities_lie_on_their_coasts_as_the_formula_says(region):
    lat, lon = np.radians(COASTS[region]).T
    source = ("map", "--data", table("lat,lon", COASTS[region]), "--style", "solid")
    found = np.array([centre(place) for place in survey(*source)["places"]])
    if region == "world":
        x, y = equal_earth(lat, lon - np.radians(11))
    else:
        lon = np.unwrap(lon)
        x, y = azimuthal(lat, lon - (lon.min() + lon.max()) / 2, (lat.min() + lat.max()) / 2)
    flat = np.column_stack([x - x.mean(), y.mean() - y])
    scale = np.linalg.norm(found - found.mean(axis=0)) / np.linalg.norm(flat)
    assert np.abs(found.mean(axis=0) + scale * flat - found).max() < 0.02

    unmarked = ("--color", "transparent", "--land", "white")
    land = still(*source, *CLEAR, *unmarked, size=(1920, 1080))
    *ports, inland, at_sea = (round_about(land, point, 5)[..., 3] for point in found)
    assert all(port.max() > 60 and port.min() == 0 for port in ports)
    assert inland.min() > 30 and at_sea.max() == 0


@pytest.mark.unsanitized
def test_the_styles_differ_inland():
    sahara = centre(survey("map", "--hub", "Tamanrasset", "--region", "africa")["places"][0])
    inland = {}
    for style in "dots", "solid", "outline":
        picture = still("map", "--region", "africa", "--style", style, *CLEAR, size=(1920, 1080))
        inland[style] = round_about(picture, sahara, 20)[..., 3]
    assert inland["dots"].min() == 0 and inland["dots"].max() > 80
    assert inland["solid"].min() == inland["solid"].max() > 30
    assert inland["outline"].max() == 0


def test_a_region_overrides_the_framing_and_says_what_it_leaves_out():
    source = ("map", "--data", write("t.csv", OFFICES), "--size", "320x180", "--force")
    for region in "Japan", "30,125,46,-170":
        assert "4 of the 5 places lie outside" in fx(*source, "--region", region, "a.png").stderr
    assert "unknown region 'Atlantis'" in refused(*source, "--region", "Atlantis", "b.png")


def test_a_route_crosses_the_edge_of_the_world():
    routes = [("Tokyo", "Los Angeles"), ("Lisbon", "Lima"), ("Lisbon", "Mumbai")]
    source = ("map", "--data", table("from,to", routes), "--labels", "none")
    leaving, arriving, *others = survey(*source, size=(640, 360))["edges"]
    assert [leaving["from"], leaving["to"], arriving["from"]] == ["Tokyo", None, None]
    assert arriving["to"] == "Los Angeles" and len(others) == 2
    (x, y), (other_x, other_y) = leaving["points"][-1], arriving["points"][0]
    assert x > 540 and abs(x + other_x - 640) < 0.1 and abs(y - other_y) < 0.1

    ink = frames(*source, *CLEAR, "--land", "transparent", "--fps", 5, size=(640, 360))[..., 3]
    points = np.concatenate([edge["points"] for edge in (leaving, arriving, *others)])
    drawn = np.argwhere(ink.max(axis=0) > 40)[:, ::-1]
    assert np.linalg.norm(drawn[:, None] - points, axis=2).min(axis=1).max() < 16
    assert all(round_about(ink[..., None], point, 1).max() > 100 for point in points)


def test_places_round_the_pacific_have_it_in_the_middle():
    source = ("map", "--data", table("name", [["Tokyo"], ["Seattle"], ["Auckland"]]), "--hub=Tokyo")
    found = survey(*source)
    assert len(found["edges"]) == 2
    assert centre(found["places"][0])[0] < centre(found["places"][1])[0]


@pytest.mark.unsanitized
def test_comets_leave_the_hub_at_different_times():
    source = ("map", "--data", write("t.csv", OFFICES), "--hub", "london", "--labels", "none")
    clip = frames(*source, *CLEAR, "--land", "transparent", "--fps", 6, size=(960, 540))

    def passing(edge, share):
        near = round_about(clip, edge["points"][int(share * len(edge["points"]))], 1)
        return near[..., 3].sum(axis=(1, 2)).argmax()

    edges = survey(*source, size=(960, 540))["edges"]
    assert [edge["from"] for edge in edges] == ["London"] * 4
    assert len({passing(edge, 0.5) for edge in edges}) == 4
    assert all(0 < (passing(edge, 0.7) - passing(edge, 0.3)) % 24 < 9 for edge in edges)


def test_areas_show_amounts_and_there_is_a_legend():
    source = ("map", "--data", write("t.csv", OFFICES), "--labels", "none", "--land", "transparent")
    sized = (*source, "--size-by", "staff")
    always = frames(*sized, *CLEAR, "--fps", 1, size=(1280, 720)).min(axis=0)
    places = survey(*sized, size=(1280, 720))["places"]
    areas = np.array([(round_about(always, centre(p), 40)[..., 3] > 110).sum() for p in places])
    assert np.allclose(areas / areas[0], np.array([400, 100, 25, 60, 9]) / 400, rtol=0.1)
    assert always[-60:, :200, 3].max() > 200
    assert still(*source, *CLEAR, size=(1280, 720))[-60:, :200, 3].max() == 0


@pytest.mark.unsanitized
def test_marks_shrink_as_they_multiply():
    few, many = (table("name,lat,lon,n", random_sites(n, 1), f"{n}.csv") for n in (5, 500))
    widths = [survey("map", "--data", data)["places"][0]["box"][2] for data in (few, many)]
    assert widths[0] > 2 * widths[1] > 12


@pytest.mark.unsanitized
def test_the_least_bubbles_can_be_seen_and_a_crowd_leaves_the_land_in_sight():
    def radii(amounts):
        rows = [(*site[1:3], n) for site, n in zip(random_sites(len(amounts), 3), amounts)]
        places = survey("map", "--data", table("lat,lon,n", rows), "--size-by", "n")["places"]
        return np.array([place["box"][2] / 2 for place in places])

    assert radii([10**6] + [1] * 99).min() > 3  # a dot of land has 2.6
    assert np.pi * (radii([5, 6] * 2000) ** 2).sum() < 0.11 * 1920 * 1080


def mark_colors(cells, *options):
    rows = [(0, 30 * i, cell) for i, cell in enumerate(cells)]
    source = ("map", "--data", table("lat,lon,color", rows), "--accent", "transparent", *options)
    picture = still(*source, "--land", "transparent", size=(960, 540))
    places = survey(*source, size=(960, 540))["places"]
    legend = {tuple(pixel) for pixel in picture[-60:, :480, :3].reshape(-1, 3)}
    return [tuple(round_about(picture, centre(p), 0)[0, 0, :3]) for p in places], legend


def test_a_colour_column_holds_colours_or_categories():
    colors, legend = mark_colors(["#ff0080", "Lime", ""], "--color", "blue")
    assert colors == [(255, 0, 128), (0, 255, 0), (0, 0, 255)] and len(legend) == 1
    colors, legend = mark_colors(["Shop", "Depot", "SHOP", "Lab"], "--preset", "light")
    assert colors[0] == colors[2] == (0x0B, 0x63, 0xE5)
    assert len(set(colors)) == 3 and set(colors) <= legend


def assert_labels_keep_apart(places, size):
    boxes = [place["label"] for place in places if place["label"]]
    for x, y, width, height in boxes:
        assert x >= 0 and y >= 0 and x + width <= size[0] and y + height <= size[1]
    for a, b in itertools.combinations(boxes, 2):
        assert any(a[i] + a[i + 2] <= b[i] or b[i] + b[i + 2] <= a[i] for i in (0, 1)), (a, b)
    return len(boxes)


@pytest.mark.sanitize_only("2-70")
@pytest.mark.parametrize("seed, count", enumerate([5, 30, 70, 500]))
def test_labels_never_meet_or_leave_the_frame(seed, count):
    size = [(1920, 1080), (720, 1280), (640, 360), (1920, 1080)][seed]
    sites = random_sites(count, seed, spread=[0.01, 0.2, 1, 1][seed])
    table("name,lat,lon,n", sites)
    table("name,bearing,range,n", [(a, c % 360, abs(b), n) for a, b, c, n in sites], "radar.csv")
    for source in (
        ("map", "--data", "t.csv"),
        ("map", "--data", "t.csv", "--view", "30%,30%,40%,40%", "--rotation", 20),
        ("radar", "--data", "radar.csv"),
        *(("globe", "--data", "t.csv", "--time", time) for time in (1.37, 14.9)),
    ):
        places = survey(*source, "--size-by", "n", size=size)["places"]
        shown = assert_labels_keep_apart(places, size)
        if len(source) == 3:
            assert all(place["label"] for place in places[-5:])
            summary = fx(*source, "--size-by=n", "--size=%dx%d" % size, "--format=png", "-").stderr
            left_out = re.search(r"(\d+) of \d+ labels? .* left out", summary)
            assert (int(left_out[1]) if left_out else 0) == count - shown


@pytest.mark.unsanitized
@pytest.mark.parametrize("plot, least", [("map", 11), ("globe", 10)])
def test_a_cluster_of_offices_has_its_labels_in_the_first_frame(plot, least):
    europe = "London Dublin Paris Amsterdam Berlin Munich Zurich Madrid Milan Stockholm Warsaw"
    others = "Seattle Boston Lagos Nairobi Dubai Mumbai Singapore Seoul Tokyo Auckland Lima"
    table("name", [[name] for name in f"{europe} {others}".split()])
    places = survey(plot, "--data", "t.csv", "--hub", "London")["places"]
    assert assert_labels_keep_apart(places[:11], (1920, 1080)) >= least


@pytest.mark.unsanitized
def test_a_crowd_has_few_labels_unless_more_are_asked_for():
    rows = [(f"A rather long name {n}", lat, lon) for _, lat, lon, n in random_sites(200, 4)]
    source = ("map", "--data", table("name,lat,lon", rows))
    usual, more = (
        [place["label"] for place in survey(*source, *option)["places"] if place["label"]]
        for option in ((), ("--labels", 200))
    )
    assert 0.05 < sum(width * height for *_, width, height in usual) / (1920 * 1080) < 0.07
    assert len(more) > len(usual)


@pytest.mark.unsanitized
def test_words_are_drawn_in_their_boxes_and_nowhere_else():
    source = ("map", "--data", table("name,lat,lon,n", random_sites(30, 7)), "--preset", "light")
    picture = still(*source, "--set", "label.color=red", size=(960, 540))
    words = picture[..., 0] - picture[..., 2] > 100
    for place in survey(*source, size=(960, 540))["places"]:
        x, y, width, height = np.round(place["label"]).astype(int)
        assert words[y : y + height, x : x + width].sum() > 10
        words[y : y + height, x : x + width] = False
    assert words.sum() < 150  # which are leaders


def test_labels_keep_off_a_title_and_the_heart_of_an_alert():
    title = "  - {text: Offices, box: [%g, %g, %g, %g]}"
    scene = "layers:\n  - {effect: map, data: t.csv}\n"
    write("t.csv", OFFICES)
    before = survey(write("a.yaml", scene))["places"][0]["label"]
    after = survey(write("a.yaml", scene + title % tuple(before)))["places"][0]["label"]
    assert assert_labels_keep_apart([{"label": before}, {"label": after}], (1920, 1080)) == 2
    for layers in scene, scene.replace("map", "globe"):
        london = survey(write("a.yaml", layers + "  - {effect: alert, at: London}"))["places"][0]
        heart = [*centre(london) - 25, 50, 50]
        assert assert_labels_keep_apart([london, {"label": heart}], (1920, 1080)) == 2


CONTACTS = [("A", 0, 20), ("B", "south-east", 50), ("C", 200, 80), ("D", "WNW", 40)]
BEARINGS = np.array([0, 135, 200, 292.5])


@pytest.mark.sanitize_only("scope2")
@pytest.mark.parametrize("scope", [("radar",), ("radar", "--reverse"), ("noise-radar",)])
def test_blips_light_when_the_beam_is_at_their_bearing(scope):
    source = (*scope, "--data", table("name,bearing,range", CONTACTS))
    places = survey(*source, size=(640, 360))["places"]
    east, south = (np.array([centre(place) for place in places]) - (320, 180)).T
    assert np.allclose((np.degrees(np.arctan2(east, -south)) + 0.5) % 360, BEARINGS + 0.5, atol=0.1)
    distances = np.hypot(east, south)
    assert np.allclose(distances / distances.max(), np.array([20, 50, 80, 40]) / 80, atol=0.001)
    assert 0.6 * 180 < distances.max() < 0.83 * 180

    red_only = ("--color", "#000000", "--accent", "#000000", "--background", "black")
    table("name,bearing,range,color", [(*row, "red") for row in CONTACTS])
    clip = frames(*source, *red_only, "--duration", 4, "--fps", 9, size=(640, 360))
    sense = -1 if "--reverse" in scope else 1
    for place, bearing in zip(places, BEARINGS):
        light = round_about(clip, centre(place), 9)[..., 0].sum(axis=(1, 2))
        rising = (light - np.roll(light, 1)).argmax()
        assert 0 <= (rising - sense * (bearing - 90) / 10) % 36 < 2
        x, y, width, height = np.round(place["label"]).astype(int)
        brightest = clip[:, y : y + height, x : x + width, 1].max(axis=(1, 2))
        assert 140 < brightest.min() < brightest.max() - 25


@pytest.mark.unsanitized
def test_the_rings_are_labelled_in_any_unit():
    def picture(unit, scale, *options):
        rows = [(name, bearing, distance * scale) for name, bearing, distance in CONTACTS]
        return still(
            "radar", "--data", table(f"name,bearing,range{unit}", rows), *options, size=(640, 360)
        )

    assert not np.array_equal(picture("", 1), picture("", 1000))
    assert not np.array_equal(picture("", 1), picture(" (km)", 1))
    assert np.array_equal(picture("_km", 1), picture(" (km)", 1))
    assert np.array_equal(picture("", 1, "--no-rings"), picture(" (m)", 1000, "--no-rings"))


def test_names_alone_are_spread_out():
    places = survey("radar", "--data", table("name", [[name] for name in "ABCDEFGH"]))["places"]
    points = [centre(place) for place in places]
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(points, 2)) > 130
    assert assert_labels_keep_apart(places, (1920, 1080)) == 8


@pytest.mark.unsanitized
def test_the_globe_has_land_where_its_places_say():
    sites = [("", 23, 10), ("", 0, -28), ("", -8, -58), ("", -20, 80), ("", 60, 100)]
    source = ("globe", "--data", table("name,lat,lon", sites), "--facing=0", "--tilt=20")
    points = [centre(place) for place in survey(*source, "--time", 15, "--linger=0")["places"]]
    lat, lon = np.radians([site[1:] for site in sites]).T
    lon, tilt = lon - np.radians(22.5), np.radians(20)
    up = np.cos(tilt) * np.sin(lat) - np.sin(tilt) * np.cos(lat) * np.cos(lon)
    expected = (960, 540) + 0.84 * 540 * np.column_stack([np.cos(lat) * np.sin(lon), -up])
    assert np.abs(points - expected).max() < 0.02

    bare = ("globe", "--facing=22.5", "--tilt=20", "--lean=0", "--diameter=0.84", "--swing=0")
    with_land, without = (still(*bare, f"--land-ink={ink}", size=(1920, 1080)) for ink in (1, 0))
    is_land = [round_about(with_land - without, point, 6).max() > 20 for point in points]
    assert is_land == [True, False, True, False, True]


def test_the_globe_turns_with_data_and_labels_fade_behind_it():
    source = ("globe", "--data", table("name", [["Nairobi"], ["Quito"], ["Singapore"], ["Suva"]]))
    only_words = ("--color", "transparent", "--set", "label.color=red", "--background", "black")
    assert len(frames(*source, "--fps", 1)) == 16
    table("name", [["Nairobi"]])
    red = frames(*source, *only_words, "--linger=0", "--fps", 5, size=(320, 180))[..., 0]
    light = red.sum(axis=(1, 2)) / red[0].sum()
    assert light[:10].min() > 0.9 and light[22:58].max() == 0
    assert np.abs(np.diff(light)).max() < 0.5


def test_other_layers_ride_the_globe():
    scene = """layers:
      - {effect: globe, data: t.csv, color: transparent, labels: none}
      - {effect: blink, at: Tokyo, box: [100, 100], color: red, dim: 1}"""
    write("t.csv", OFFICES)
    clip = frames(write("a.yaml", scene), "--background", "black", "--fps", 1, size=(320, 180))
    seen = [time for time, frame in enumerate(clip) if frame[..., 0].max() > 200]
    assert 4 <= len(seen) <= 10 and clip[..., 0].max(axis=(1, 2)).min() == 0
    for time in seen[::2]:
        tokyo = centre(survey("a.yaml", "--time", time, size=(320, 180))["places"][2])
        lit = np.argwhere(clip[time, ..., 0] > 150)[:, ::-1] + 0.5
        assert np.linalg.norm(lit.mean(axis=0) - tokyo) < 1


@pytest.mark.parametrize(
    "plot, at, row",
    [
        ("map", "tokyo", 2),
        ("map", "map@35.69,139.75", 2),
        ("map", "map@35.69 N, 139.75 E", 2),
        ("radar", "radar@200,0.8", 2),
        ("radar", "B", 1),
    ],
)
def test_other_layers_stand_at_places(plot, at, row):
    write("map.csv", OFFICES)
    table("name,bearing,range", CONTACTS, "radar.csv")
    scene = f"""layers:
      - {{effect: {plot}, data: {plot}.csv, opacity: 0}}
      - {{effect: blink, at: "{at}"}}"""
    lit = np.argwhere(still(write("a.yaml", scene), *CLEAR, size=(320, 180))[..., 3] > 128)
    place = survey("a.yaml", size=(320, 180))["places"][row]
    assert np.linalg.norm(lit.mean(axis=0)[::-1] + 0.5 - centre(place)) < 0.5


def test_a_view_shows_more_coast_and_keeps_the_size_of_labels():
    source = ("map", "--data", write("t.csv", OFFICES), "--style", "outline")
    whole, close = (survey(*source, *view)["places"][2] for view in ((), ("--view", "Tokyo")))
    assert close["label"][2:] == whole["label"][2:] and close["box"][2] == whole["box"][2]
    coast = still("map", "--style=outline", "--view=48%,20%,6%,6%", *CLEAR, size=(960, 540))[..., 3]
    assert (coast > 0).sum() < 4 * (coast > 90).sum()


SQUARE = [[170, -10], [-170, -10], [-170, 10], [170, 10], [170, -10]]
HOLE = [[178, -2], [-178, -2], [-178, 2], [178, 2], [178, -2]]


def test_geojson_is_drawn_in_place_of_the_land():
    def draw(geometry, *options):
        write("a.geojson", "\ufeff" + json.dumps(geometry))
        return still("map", "--geo", "a.geojson", *CLEAR, *options, size=(320, 180))[..., 3]

    alpha = draw({"type": "Polygon", "coordinates": [SQUARE, HOLE]})
    assert [alpha[90, x] > 0 for x in (60, 100, 160, 220, 260)] == [0, 1, 0, 1, 0]
    assert alpha[30, 160] == alpha[30, 150]
    wound = {"type": "MultiPolygon", "coordinates": [[SQUARE[::-1], HOLE]]}
    features = [{"type": "Feature", "geometry": each} for each in (wound, None)]
    assert np.abs(draw({"type": "FeatureCollection", "features": features}) - alpha).max() <= 4
    globe = ("globe", "--facing=180", "--tilt=0", "--swing=0")
    change = still(*globe, "--geo", "a.geojson", size=(320, 180)) - still(
        *globe, "--land-ink=0", size=(320, 180)
    )
    assert np.ptp(np.argwhere(change.max(axis=2) > 8), axis=0).max() in range(20, 34)

    line = draw({"type": "LineString", "coordinates": [[2.29, 48.86], [2.35, 48.86]]})
    assert 0.82 < (line[88:92].max(axis=0) > 0).mean() < 0.86 and line[:80].max() == 0


@pytest.mark.parametrize(
    "text, cause",
    [
        ('{"type": "Point",\n "coordinates": [1, 2', "a.json:2: this is not JSON"),
        ('{"type": "Point", "coordinates": [48, 139]}', "in that order"),
        ('{"type": "Point", "coordinates": [530000, 180000]}', "WGS 84"),
        ('{"type": "Polygon", "coordinates": [[1, 2], [3, 4]]}', "three positions"),
        ('{"type": "FeatureCollection", "features": [{"type": "Feature"}]}', "feature 1"),
        ('{"type": "FeatureCollection", "features": []}', "nothing in it"),
        ('{"type": "Topology"}', "TopoJSON"),
        (json.dumps({"type": "LineString", "coordinates": [[0, 0], [9, 9]] * 2600}), "5000 times"),
        ("[" * 100000, "not JSON"),
        (" " * (21 << 20), "limit of 20 MiB"),
    ],
    ids=range(10),
)
def test_bad_geojson_is_refused(text, cause):
    assert cause in refused("map", "--geo", write("a.json", text), "out.png")


SCENES = {
    "map": """layers:
      - {effect: map, data: t.csv, hub: Tokyo, size-by: staff}
      - {effect: alert, at: London}
      steps: [{}, {view: London}, {view: "0%,0%,100%,100%", map.hub: Sydney, map.opacity: 0.5}]""",
    "globe": """layers:
      - {effect: globe, data: t.csv, hub: London, size-by: staff, box: [300, 100, 900, 900]}
      - {effect: alert, at: Tokyo, label: Here}
      - {effect: fly-line, from: Lima, to: New York}
      motion-blur: 2""",
    "radar": """layers:
      - {effect: noise-radar, data: t.csv, rotation: 30}
      - {effect: map, data: t.csv, box: [0, 0, 700, 500], rotation: -10, hub: Lima}
      background: transparent
      supersample: 2""",
}


@pytest.mark.parametrize("name", SCENES)
def test_only_what_changes_is_drawn_and_that_is_enough(name):
    write("t.csv", OFFICES)
    scene = re.sub(r"^ +(?=\w)", "", SCENES[name], flags=re.M) + "\nduration: 3\nfps: 6\n"
    write("scene.yaml", scene)
    assert_twins_agree(write("a.yaml", "preset: scene.yaml\nsize: 480x270"))


@pytest.mark.unsanitized
@pytest.mark.parametrize("plot", ["map", "globe", "radar"])
def test_it_closes_and_has_true_alpha(plot, valid_glsl):
    hub = () if plot == "radar" else ("--hub", "London")
    source = (plot, "--data", write("t.csv", OFFICES), *hub, "--preset", "light", "--duration", 4)
    clip = frames(*source, "--fps", 10, size=(320, 180))
    steps = np.abs(np.roll(clip, -1, axis=0) - clip).mean(axis=(1, 2, 3))
    assert 0 < steps.min() and steps[-1] <= 1.5 * steps[:-1].max()
    assert np.abs(still(*source, "--time", 4, size=(320, 180)) - clip[0]).max() <= 2
    clear = still(*source, *CLEAR, size=(320, 180))
    assert np.abs(laid_on(clear, (255, 255, 255)) - clip[0, ..., :3]).max() <= 3


@pytest.mark.unsanitized
def test_files_hold_what_was_drawn():
    source = ("map", "--data", write("t.csv", OFFICES), "--hub", "London", "--fps", 4)
    fx(*source, "--size", "640x360", "a.mp4", "a.gif", "a.webp")
    drawn = frames(*source, size=(640, 360))
    for name in "a.mp4", "a.gif", "a.webp":
        assert min(map(psnr, decode(name), drawn)) > 33, name
    fx(*source, "--max-size", "60k", "--max-dimensions", "640x360", "small.gif")
    assert "render .webm" in refused("radar", "--data", "t.csv", "a.html")


@pytest.mark.unsanitized
def test_the_most_rows_take_little_memory():
    source = ("map", "--data", table("name,lat,lon,n", random_sites(10000, 2)), "--hub", "Oslo")
    assert peak_megabytes(*source, "--fps", 1, "out.mp4") < 450


@pytest.mark.unsanitized
def test_many_points_take_little_memory():
    write("a.json", json.dumps({"type": "MultiPoint", "coordinates": [[0, 0], [9, 9]] * 150000}))
    assert peak_megabytes("map", "--geo", "a.json", "out.png") < 300
    assert (decode("out.png")[0, ..., 2] > 100).sum() in range(20, 100)


def test_the_earth_is_small():
    assert sum(path.stat().st_size for path in (ROOT / "src/geo/data").iterdir()) < 1_000_000
