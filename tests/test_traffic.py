"""What moves on a diagram, judged on drawings whose geometry the tests know."""

import os
import subprocess

import numpy as np
import pytest

from diagram_tools import SIZE, arrow, drawing, node, system
from support import assert_twins_agree, decode, frames, fx, probe, refused, still, write

pytestmark = pytest.mark.usefixtures("valid_glsl")
WHITE = (255, 255, 255)


def film(*args, source="system.svg"):
    if source == "system.svg":
        write(source, system())
    return frames(source, "--fps", 15, *args, size=SIZE)[..., :3]


def plain(source="system.svg"):
    return film("--edges", "none", "--duration", 0.1, source=source)[0]


def moved(clip):
    return np.abs(clip - clip[0]).max(axis=(0, 3)) > 8


def heads(clip, rest, row, columns):
    """Where a pulse's head is on a level edge in each frame, or NaN. Only heads are this wide."""
    ink = np.abs(clip[:, row - 3, columns] - rest[row - 3, columns]).sum(axis=2).astype(float)
    ink[ink < 150] = 0
    with np.errstate(invalid="ignore"):
        return (ink * np.arange(columns.start, columns.stop)).sum(axis=1) / ink.sum(axis=1)


def speed(positions):
    return np.nanmedian(np.diff(positions))


def march(clip, row, columns):
    """How far the pattern of a level edge moves in a frame, by the phase of its strongest wave."""
    ink = (255 - clip[:2, row, columns, 0]).astype(float)
    waves = np.fft.rfft((ink - ink.mean()) * np.hanning(ink.shape[1]), 4096)
    peak = np.abs(waves[0]).argmax()
    return -np.angle(waves[1, peak] / waves[0, peak]) / (2 * np.pi) * 4096 / peak


def test_pulses_run_with_the_arrows_at_one_speed_on_long_and_short_edges():
    clip, rest = film(), plain()
    short = speed(heads(clip, rest, 60, slice(125, 185)))
    backwards = speed(heads(clip, rest, 300, slice(330, 465)))
    assert short > 3 and backwards == pytest.approx(-short, abs=0.3)
    assert speed(heads(film("--reverse"), rest, 60, slice(125, 185))) == pytest.approx(-short, 0.1)


def test_dashes_march_with_the_arrows_at_one_speed_and_replace_the_line():
    clip = film("--style", "dash")
    ahead, back = march(clip, 60, slice(122, 188)), march(clip, 300, slice(330, 465))
    assert ahead > 1 and back == pytest.approx(-ahead, abs=0.15)
    line = clip[:, 300, 330:465]
    assert (line.max(axis=1) == 255).all() and (line.min(axis=1) < 70).all()
    assert (clip[:, 57:64, 192:200] == plain()[57:64, 192:200]).mean() > 0.9  # the head stays


@pytest.mark.parametrize("more", [[], ["--alert", "API"]])
def test_a_gif_of_dashes_that_replays_their_shortest_cycle_shows_every_frame(more):
    args = [write("system.svg", system()), "--style", "dash", "--duration", 2, *more]
    drawn = frames(*args, size=SIZE)
    assert (drawn[12:] == drawn[:-12]).all() == (not more)
    assert np.abs(still(*args, "--time", 1.5, size=SIZE) - drawn[45]).max() <= 1
    fx(*args, "--size", "%dx%d" % SIZE, "own.gif")
    assert np.abs(decode("own.gif")[..., :3] - drawn[..., :3]).max() < 80


def test_two_heads_get_traffic_both_ways():
    body = node("A", 20, 40) + node("B", 540, 40) + arrow("M112 60 H528", both=True)
    write("both.svg", drawing(body))
    clip = film("--style", "dash", source="both.svg")
    assert march(clip, 60, slice(125, 310)) < -1 and march(clip, 60, slice(330, 515)) > 1
    steps = np.diff(heads(film(source="both.svg"), plain("both.svg"), 60, slice(130, 190)))
    assert np.nanmin(steps) < -3 and np.nanmax(steps) > 3


@pytest.mark.parametrize("style", ["pulse", "dash"])
def test_traffic_keeps_to_the_true_curve_and_passes_beneath_labels(style):
    changing = moved(film("--style", style, "--edges", "API->Database"))
    along = np.linspace(0, 1, 400)[:, None]
    corners = np.array([(300, 60), (460, 60), (520, 120), (520, 270)])
    weights = [
        (1 - along) ** 3,
        3 * along * (1 - along) ** 2,
        3 * along**2 * (1 - along),
        along**3,
    ]
    curve = sum(weight * corner for weight, corner in zip(weights, corners))
    points = np.argwhere(changing)[:, ::-1] + 0.5
    away = np.linalg.norm(points[:, None] - curve, axis=2).min(axis=1)
    assert away.max() < (9 if style == "pulse" else 2)
    assert not changing[182:204, 486:544].any()
    seen = changing[curve[10:-20, 1].astype(int), curve[10:-20, 0].astype(int)]
    assert 0.85 < seen.mean() < 0.97


def test_a_label_stays_clean_under_a_later_edge_and_crossings_are_no_darker():
    label = '<g><rect x="290" y="50" width="60" height="20" fill="#fff"/>'
    label += '<text x="320" y="65" text-anchor="middle">words</text></g>'
    body = arrow("M20 60 H620") + label + arrow("M340 20 V340") + arrow("M20 200 H620")
    write("cross.svg", drawing(body))
    clip = film("--style", "dash", source="cross.svg")
    assert not moved(clip)[52:68, 292:348].any()
    assert clip[:, 195:205, 335:345].min() >= clip[:, 195:205, 100:140].min()


def test_corners_have_no_gaps_and_no_double_ink():
    write("bend.svg", drawing(arrow("M40 40 H300 V200 L100 120 V320", width=8, color="#00000080")))
    clip = film("--style", "dash", "--duration", 2, source="bend.svg")
    drawn = plain("bend.svg")[:300, :, 0]
    darkest = clip[:, :300, :, 0].min(axis=0)
    assert darkest.min() >= 126
    corners = [(40, 300), (198, 298), (122, 102)]
    assert all(darkest[at] < 135 for at in corners) and (darkest[drawn == 255] > 200).all()


def test_edges_picks_by_name_pattern_and_node():
    def rows(edges):
        changing = moved(film("--edges", edges, "--duration", 2))
        samples = {"web": (60, 150), "curve": (100, 460), "back": (300, 400), "up": (180, 70)}
        return {name for name, (y, x) in samples.items() if changing[y - 9 : y + 9, x].any()}

    assert rows("Web->*, api -> DATABASE") == {"web", "curve"}
    assert rows("*->Web") == {"up"}
    assert rows("Cache") == {"back", "up"}
    assert rows("Data*→Cache") == {"back"}


def test_the_edges_that_the_file_animates_are_the_default_and_are_dashed():
    style = 'style="animation: 500ms linear infinite ge-flow-animation-1" stroke-dasharray="8"'
    write("own.svg", drawing(arrow("M20 60 H620", extra=style) + arrow("M20 200 H620")))
    clip = film(source="own.svg")
    assert march(clip, 60, slice(40, 600)) > 1 and not moved(clip)[100:].any()
    assert moved(film("--edges", "*", source="own.svg"))[200].any()


def test_a_style_sheet_may_animate_an_edge():
    sheet = "<style>.busy { stroke-dasharray: 6; animation: go 1s infinite }</style>"
    write(
        "own.svg",
        drawing(sheet + arrow("M20 60 H620") + arrow("M20 200 H620", extra='class="busy"')),
    )
    changing = moved(film(source="own.svg"))
    assert changing[200].any() and not changing[:100].any()


def test_a_path_sends_one_pulse_and_lights_each_node_in_turn():
    clip = film("--path", "Web->API->Database->Cache")
    change = np.abs(clip - plain()).max(axis=3)
    spots = [(45, 30), (60, 150), (45, 210), (226, 517), (285, 490), (300, 400), (285, 230)]
    peaks = [change[:, y, x].argmax() for y, x in spots]
    assert peaks == sorted(peaks) and all(change[:, y, x].max() > 10 for y, x in spots)
    assert change[0, 45, 30] > 10  # so frame 0 is no bare diagram
    assert not (change[:, 180, 60:80] > 0).any()


def test_an_alert_marks_its_node_alone_and_leaves_the_words_legible():
    clip, rest = film("--alert", "cache", "--edges", "none"), plain()
    rows, columns = np.nonzero(np.abs(clip - rest).max(axis=(0, 3)) > 8)
    assert 250 < rows.min() < 275 and 190 < columns.min() < 215 and columns.max() < 350
    red, green, _ = clip[0, 280, 270]
    assert red > 200 and green < 80
    assert clip[:, 292:308, 245:295].max(axis=3).min(axis=(1, 2)).max() < 80


@pytest.mark.parametrize("args", [[], ["--style=dash"], ["--path=Web->API", "--alert=Cache"]])
def test_the_loop_closes(args):
    clip = film("--duration", 3, *args)
    steps = np.abs(clip - np.roll(clip, 1, axis=0)).sum(axis=(1, 2, 3))
    assert 0 < steps[0] <= 1.1 * steps[1:].max()
    later = still("system.svg", "--duration=3", "--time=2.9999", *args, size=SIZE)
    assert np.abs(later[..., :3] - clip[0]).max() < 8


@pytest.mark.parametrize("paper, ink", [("#ffffff", "#222222"), ("#14161c", "#dddddd")])
def test_pulses_stand_out_from_the_paper(paper, ink):
    def luminance(color):
        return ((color / 255) ** 2.2 * (0.2126, 0.7152, 0.0722)).sum() + 0.05

    sheet = f'<rect width="640" height="360" fill="{paper}"/>'
    write("a.svg", drawing(sheet + node("A", 20, 240) + arrow("M20 60 H620", color=ink)))
    beside = film(source="a.svg")[:, 57, 100:500].reshape(-1, 3)
    strongest = beside[np.abs(beside - plain("a.svg")[57, 300]).sum(axis=1).argmax()]
    ratio = luminance(strongest) / luminance(plain("a.svg")[20, 300])
    assert max(ratio, 1 / ratio) > 2.8 and np.ptp(strongest) > 60


def test_color_and_width_are_as_given():
    clip = film("--style", "dash", "--color", "#ff8000", "--width", 4)
    assert (clip[:, 298:302, 330:465] == (255, 128, 0)).all(axis=3).any(axis=2).all()


def test_the_frame_takes_the_shape_of_the_drawing_and_its_paper():
    write("wide.svg", drawing(arrow("M20 60 H380"), size=(400, 100)))
    fx("wide.svg", "--duration", 0.2, "out.mp4")
    assert (probe("out.mp4")["width"], probe("out.mp4")["height"]) == (1920, 480)
    assert tuple(still("wide.svg", size=(200, 200))[2, 2]) == (*WHITE, 255)
    assert still("wide.svg", "--background", "transparent")[2, 2, 3] == 0


def test_black_ink_gets_paper_on_a_dark_theme_unless_a_background_is_asked_for():
    write("system.svg", system())
    assert tuple(still("system.svg", "--preset", "dark")[45, 80, :3]) == WHITE
    assert tuple(still("system.svg", "--background", "#445566")[45, 80, :3]) == (68, 85, 102)
    assert tuple(still("system.svg", "--preset=dark", "--paper=ivory")[45, 80, :3]) == (
        255,
        255,
        240,
    )


def test_any_drawing_works_by_its_ids():
    body = '<circle id="pump" cx="100" cy="100" r="40" fill="teal"/>'
    body += '<path id="wire1" d="M140 100 H600" stroke="#000" fill="none"/>'
    body += '<g id="pipes" stroke="#000" fill="none"><path d="M40 200 H600 M40 240 H600"/></g>'
    body += '<rect id="track" x="40" y="280" width="500" height="50" stroke="#000" fill="none"/>'
    write("plant.svg", drawing(body))
    message = refused("plant.svg", "out.gif")
    assert "no edges" in message and '--edges "#wire1' in message

    def rows(*args):
        changing = moved(film(*args, "--duration", 2, source="plant.svg"))
        return [y for y in (100, 200, 240, 280, 330) if changing[y, 200:500].any()]

    assert rows("--edges", "#wire1") == [100]
    assert rows("--edges", "#pipes, #track") == [200, 240, 280, 330]
    assert moved(film("--alert", "#pump", source="plant.svg"))[100, 50:58].any()
    assert "'#wire2'" in refused("plant.svg", "--edges", "#wire2", "out.gif")


@pytest.mark.parametrize(
    "args, words",
    [
        (["--alert", "Databse"], "did you mean 'Database'"),
        (["--edges", "Web->Nowhere"], "'Web', 'API', 'Database', 'Cache'"),
        (["--edges", "API->Web"], "did you mean 'Web->API'"),
        (["--path", "Web->Database"], "no edge runs from 'Web' to 'Database'; it leads to 'API'"),
        (["--path", "Web"], "write FROM->TO"),
        (["--edges", "Web->"], "a name on each side"),
        (["--style", "wavy"], "pulse, dash"),
    ],
)
def test_bad_picks_are_explained(args, words):
    write("system.svg", system())
    message = refused("system.svg", *args, "out.gif")
    assert words in message and args[0] in message


@pytest.mark.parametrize(
    "name, advice",
    [("a.drawio", "Export as"), ("a.MMD", "mmdc"), ("a.dot", "dot -Tsvg"), ("a.excalidraw", "SVG")],
)
def test_a_source_file_says_how_to_export_it(name, advice):
    write(name, "a -> b")
    assert advice in refused(name, "out.gif")
    assert advice in refused("radar", "--image", name, "out.gif")


def test_too_many_edges_are_refused():
    write("vast.svg", drawing("".join(arrow(f"M0 {i / 20} H600") for i in range(5001))))
    assert "past the limit of 5000" in refused("vast.svg", "out.gif", timeout=30)


TOUR = """size: 320x180
fps: 10
hold: 0.4
move: 0.3
layers:
  - {diagram: system.svg, id: d, %s}
  - {effect: brackets, id: mark, box: Web}
steps:
  - {d.path: Web->API}
  - {d.path: API->Database, d.alert: Cache, mark.box: Database, view: Database}
  - {d.style: dash, d.opacity: 0.5, d.box: [20, 20, 200, 120]}
"""


@pytest.mark.parametrize("keys", ["width: 1", "rotation: 20, edges: '*'"])
def test_a_tour_agrees_with_a_render_that_redraws_everything(keys):
    write("system.svg", system())
    assert_twins_agree(write("tour.yaml", TOUR % keys))


def test_each_step_of_a_tour_sends_its_own_pulse_during_its_hold():
    write("system.svg", system())
    steps = "steps: [{path: Web->API}, {path: Database->Cache}]"
    write("t.yaml", "size: 640x360\nhold: 1\nmove: 0.2\nlayers: [{diagram: system.svg}]\n" + steps)
    clip, rest = film(source="t.yaml"), plain()
    first, second = heads(clip, rest, 60, slice(125, 185)), heads(clip, rest, 300, slice(330, 465))
    assert not np.isnan(first[:15]).all() and np.isnan(first[15:]).all()
    assert np.isnan(second[:18]).all() and speed(second[18:33]) < 0


def test_a_turned_diagram_keeps_its_traffic_on_its_edges_and_under_its_labels():
    upright = moved(film("--style", "dash"))
    turned = moved(film("--style", "dash", "--rotation", 180))[::-1, ::-1]
    assert (upright != turned).sum() < 0.1 * upright.sum()


@pytest.mark.parametrize("output", ["out.gif", "out.mp4"])
def test_files_show_what_was_drawn(output):
    clip = film("--duration", 2)
    fx("system.svg", "--fps", 15, "--duration", 2, "--size", "%dx%d" % SIZE, output)
    error = (decode(output)[..., :3] - clip).reshape(30, 45, 8, 80, 8, 3).mean(axis=(2, 4))
    assert np.abs(error).max() < 16


@pytest.mark.unsanitized
def test_an_mp4_of_dashes_is_as_good_as_the_pipelines_in_about_its_bytes():
    def worst_block(path):
        error = (decode(path)[..., :3] - drawn[..., :3]).mean(axis=3) ** 2
        return error.reshape(60, 45, 8, 80, 8).mean(axis=(2, 4)).max()

    args = [write("system.svg", system()), "--style", "dash", "--duration", 2]
    drawn = frames(*args, size=SIZE)
    fx(*args, "--size", "%dx%d" % SIZE, "own.mp4")
    piped = "ffmpeg -v error -f rawvideo -pix_fmt rgba -s 640x360 -r 30 -i - -pix_fmt yuv420p"
    subprocess.run([*piped.split(), "-crf", "20", "piped.mp4"], input=drawn.astype("u1").tobytes())
    assert worst_block("own.mp4") <= worst_block("piped.mp4")
    assert os.path.getsize("own.mp4") < 1.3 * os.path.getsize("piped.mp4")


def test_the_preset_that_info_prints_draws_the_same():
    write("system.svg", system())
    write("own.yaml", fx("info", "system.svg", "--yaml").stdout)
    assert (still("own.yaml", size=SIZE) == still("system.svg", size=SIZE)).all()


def test_verify_names_an_edited_diagram():
    write("system.svg", system())
    fx("system.svg", "--size", "160x90", "--duration", 0.5, "--alert", "API", "out.fxhash")
    fx("verify", "out.fxhash")
    write("system.svg", system().replace("Cache", "Store"))
    assert "system.svg" in fx("verify", "out.fxhash", status=3).stderr


def test_a_shader_may_have_a_parameter_called_diagram():
    shader = '//! effect "A"\nuniform float diagram; //! default=0 range=0..1 "B"\n'
    write("a.glsl", shader + "vec4 draw(vec2 p) { return vec4(diagram, 0.0, 0.0, 1.0); }\n")
    assert still(write("a.yaml", "layers: [{shader: a.glsl, diagram: 1}]"))[9, 9, 0] == 255
