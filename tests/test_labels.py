"""Labels, found in the frames by the colours of their plates."""

import random

import numpy as np
import pytest
from PIL import Image
from support import frames, photo, refused, still, write

SIZE = (640, 360)
UNSEEN = """//! effect "Takes up its box, and draws nothing"
uniform vec4 color; //! default=yellow "Its label's"
vec4 draw(vec2 p) { return vec4(0); }
"""
COLORS = [
    (255, 255, 0),
    (0, 255, 255),
    (0, 255, 0),
    (255, 160, 255),
    (255, 190, 0),
    (160, 200, 255),
]


def plate(frame, color):
    """Left, top, right and bottom of the rows and columns that are mostly that colour."""
    match = np.all(frame[..., :3] == color, axis=2)
    rows, columns = np.nonzero(match.sum(axis=1) > 24)[0], np.nonzero(match.sum(axis=0) > 7)[0]
    return columns[0], rows[0], columns[-1] + 1, rows[-1] + 1


def overlap(a, b):
    return min(a[2], b[2]) > max(a[0], b[0]) and min(a[3], b[3]) > max(a[1], b[1])


def gap(a, b):
    return np.hypot(max(a[0] - b[2], b[0] - a[2], 0), max(a[1] - b[3], b[1] - a[3], 0))


def scene(*layers, top=""):
    write("unseen.glsl", UNSEEN)
    Image.new("RGB", SIZE, "gray").save("grey.png")
    listed = "".join(f"  - {{shader: unseen.glsl, {layer}}}\n" for layer in layers)
    return write("a.yaml", f"image: grey.png\nlayers:\n{listed}{top}")


def luminance(rgb):
    linear = np.where(rgb <= 10, rgb / 255 / 12.92, ((rgb / 255 + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("color", ["#1fb8ff", "red", "white", "navy", "#808080"])
@pytest.mark.parametrize("ground", ["white", "black"])
@pytest.mark.unsanitized
def test_a_callout_can_be_read_on_any_screenshot(ground, color):
    Image.new("RGB", (1280, 720), ground).save("shot.png")
    args = ["dash-rect", "--image=shot.png", "--box=410,220,300,80", f"--color={color}"]
    labelled = still(*args, "--label", "One click", size=None)
    rows, columns = np.nonzero((labelled != still(*args, size=None)).any(axis=2))
    assert 300 < rows.min() < 330 and abs((columns.min() + columns.max()) / 2 - 560) <= 2
    inside = luminance(labelled[rows.min() + 2 : rows.max() - 2, 520:600, :3])
    assert (inside.max() + 0.05) / (inside.min() + 0.05) >= 4


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.sanitize_only("0")
def test_labels_stay_in_the_frame_and_clear_of_marks_and_each_other(seed):
    chance = random.Random(seed)
    left, top = [(0, 0), (540, 260), (280, 130)][seed % 3]
    corners = [(left + chance.randrange(80), top + chance.randrange(80)) for _ in COLORS]
    layers = [
        f"box: [{x}, {y}, 20, 20], color: '#%02x%02x%02x', label: Site {n}" % color
        for n, ((x, y), color) in enumerate(zip(corners, COLORS))
    ]
    frame = still(scene(*layers), size=SIZE)
    marks = [(x, y, x + 20, y + 20) for x, y in corners]
    plates = [plate(frame, color) for color in COLORS]
    for n, box in enumerate(plates):
        assert box[0] > 0 and box[1] > 0 and box[2] < 640 and box[3] < 360
        assert not any(overlap(box, other) for other in marks + plates[:n])
        if gap(box, marks[n]) > 16:  # so a leader must touch the mark
            x, y, right, bottom = marks[n]
            near = frame[max(y - 2, 0) : bottom + 2, max(x - 2, 0) : right + 2, :3]
            assert np.abs(near - COLORS[n]).max(axis=2).min() < 30


@pytest.mark.unsanitized
def test_a_label_that_must_move_away_gets_a_leader():
    walls = ["box: [200, 100, 240, 66]", "box: [200, 194, 240, 66]"]
    walls += ["box: [200, 166, 106, 28]", "box: [334, 166, 106, 28]"]
    frame = still(scene("box: [310, 170, 20, 20], label: Hemmed in", *walls), size=SIZE)
    box = plate(frame, COLORS[0])
    assert not overlap(box, (200, 100, 440, 260))
    inside = frame[100:260, 200:440, 2] < 100
    assert inside.sum() > 60 and inside[66:94, 106:134].any()


def test_a_label_follows_its_layer_and_keeps_its_size_in_a_view():
    steps = "steps: [{}, {box: [400, 200, 40, 20], view: [340, 160, 160, 90]}]\nhold: 0.1\nmove: 1"
    path = scene("box: [100, 50, 40, 20], label: Here", top=steps)
    write("unseen.glsl", UNSEEN.replace("vec4(0)", "vec4(0, 0, 1, 1)"))
    widths = set()
    for frame in frames(path, "--fps=10", size=SIZE):
        rows, columns = np.nonzero(frame[..., 2] > 200)
        left, top, right, _ = plate(frame, COLORS[0])
        assert abs((left + right) / 2 - columns.mean()) < 2 and 3 < top - rows.max() < 10
        widths.add(right - left)
    assert max(widths) - min(widths) <= 2


def test_a_label_goes_with_its_layer_or_its_words():
    steps = ["", "opacity: 0", "opacity: 1, label: ''", "label: Back, view: [0, 0, 160, 90]", ""]
    path = scene("box: [300, 200, 40, 20], label: Here", top=f"steps: [{{{'}, {'.join(steps)}}}]")
    shown = [np.ptp(still(path, f"--step={n}", size=SIZE)[..., 2]) > 0 for n in range(1, 6)]
    assert shown == [True, False, False, False, True]


def test_a_label_on_the_bare_background_has_no_plate_and_suits_the_theme():
    args = ["gauge", "--box=220,40,200,200", "--label=Uptime"]
    for theme, is_dark in (("light", True), ("dark", False)):
        below = still(*args, f"--preset={theme}", size=SIZE)[245:275, 280:360, 1]
        changed = np.abs(below - below[0, 0]) > 100
        assert 0.01 < changed.mean() < 0.15 and (below[changed].mean() < 128) == is_dark


def test_labels_can_be_styled():
    path = scene("box: [300, 100, 40, 20], label: Here")
    usual = plate(still(path, size=SIZE), COLORS[0])
    frame = still(
        path, "--label.plate=lime", "--label.font-size=24", "--label.color=red", size=SIZE
    )
    large = plate(frame, (0, 255, 0))
    assert (large[3] - large[1]) / (usual[3] - usual[1]) == pytest.approx(2, abs=0.2)
    assert np.all(frame[..., :3] == (255, 0, 0), axis=2).any()
    assert not np.array_equal(still(path, "--font=serif", size=SIZE), still(path, size=SIZE))


def test_a_label_is_plain_text_on_any_kind_of_layer():
    photo().save("photo.png")
    write("a.frag", "void main() { gl_FragColor = vec4(.5); }")
    for subject in ("image: photo.png", "text: Title", "shader: a.frag", "effect: fly-line"):
        path = write("a.yaml", f"size: 640x360\nlayers: [{{{subject}, box: [200, 80, 240, 135]}}]")
        plain, marked, bare = (
            still(path, f"--label={words}", size=SIZE) for words in ("x", "<b>x</b> &", "")
        )
        widths = [(frame != bare).any(axis=(0, 2)).sum() for frame in (plain, marked)]
        assert 0 < widths[0] < widths[1] - 25


def test_mistakes():
    assert "ID.label" in refused("control-room", "--label=Which", "a.png")
    assert "needs a value" in refused("ping", "--label", "a.png")
    assert "a.yaml:3" in refused(scene("label: \U0010fffd"), "a.png")
    assert "label.font_size" in refused("ping", "--label=x", "--label.font_size=big", "a.png")
