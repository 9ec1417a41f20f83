"""--sheet: moments of a loop as one labelled PNG."""

import os

import numpy as np
import pytest
from PIL import Image
from support import decode, frames, fx, laid_on, peak_megabytes, probe, psnr, refused, still, write

OUTLINE = (0x4A, 0x50, 0x5C)
STEPS = """
layers: [{effect: radar, id: r, box: [0, 0, 90, 90]}]
size: 160x90
steps: [{hold: 1, move: 1}, {r.box: [70, 0, 90, 90], hold: 1, move: 1}]
"""


def boxes(sheet):
    """The top, left, bottom and right of what each outline holds, in reading order."""
    line = (sheet[..., :3] == OUTLINE).all(axis=-1)
    paper = (sheet == sheet[0, 0]).all(axis=-1)
    corners = line[1:-1, 1:-1] & line[2:, 1:-1] & line[1:-1, 2:]
    corners &= paper[:-2, 1:-1] & paper[1:-1, :-2]
    return [
        (y + 1, x + 1, y + line[y:, x].argmin() - 1, x + line[y, x:].argmin() - 1)
        for y, x in np.argwhere(corners) + 1
    ]


def cells(sheet):
    return np.stack([sheet[top:bottom, left:right] for top, left, bottom, right in boxes(sheet)])


def assert_labels(sheet, expected):
    """Each label is nearer to its own words, as a text layer sets them, than to any others."""
    layer = "- {{text: '{}', id: t{}, font-size: 12.6, color: '#e8ecf2', box: [0, {}, 160, 18]}}\n"
    lines = [layer.format(words, row, 18 * row) for row, words in enumerate(expected)]
    heading = f"size: 160x{18 * len(lines)}\nbackground: '#242830'\nlayers:\n"
    # Words that go on to count have figures of one width, as a sheet's do.
    counted = ", ".join(f"t{row}.text: '9{words[1:]}'" for row, words in enumerate(expected))
    write("words.yaml", heading + "".join(lines) + f"steps: [{{}}, {{{counted}}}]")
    known = still("words.yaml", size=(160, 18 * len(expected))).reshape(-1, 18, 160, 4)

    def ink(label):
        """Cut to the words, and blurred by shrinking."""
        columns = np.flatnonzero(label[..., 1].max(axis=0) > 100)
        green = Image.fromarray(label[:, columns[0] : columns[-1] + 1, 1].astype(np.uint8))
        return np.array(green.resize((48, 9), Image.BILINEAR), float)

    labels = [sheet[low + 3 : low + 21, left:right] for _, left, low, right in boxes(sheet)]
    nearest = [np.argmin([np.abs(ink(a) - ink(b)).sum() for b in known]) for a in labels]
    assert nearest == list(range(len(expected)))


@pytest.mark.parametrize(
    "flags, count, indices",
    [
        ([], 1, [0]),
        ([], 4, [0, 10, 20, 30]),
        ([], 7, [0, 6, 11, 17, 23, 29, 34]),
        ([], 40, list(range(40))),
        (["--once"], 3, [0, 15, 29]),
        (["--time", 0.5], 2, [0, 20]),
    ],
)
@pytest.mark.sanitize_only("flags4-3-indices4")
def test_cells_are_the_frames_of_the_loop(flags, count, indices):
    scene = [write("s.yaml", STEPS), "--fps", 10, *flags]
    assert np.array_equal(cells(still(*scene, "--sheet", count)), frames(*scene)[indices])


@pytest.mark.unsanitized
def test_a_shader_is_drawn_at_full_size_and_then_scaled():
    write(
        "s.glsl",
        "void mainImage(out vec4 c, vec2 p) { c = vec4(p.x / 1920., p.y / 1080., iTime / 4., 1); }",
    )
    shown = cells(still("s.glsl", "--sheet", 12, "--loop", "none", size=None))
    assert shown.shape == (12, 360, 640, 4)
    whole = still("s.glsl", "--time", 3, "--loop", "none", size=None).astype(np.uint8)
    assert psnr(shown[9], np.array(Image.fromarray(whole).resize((640, 360)))) > 45


def test_labels_give_the_time_and_the_step():
    sheet = still(write("s.yaml", STEPS), "--sheet", 5)
    words = ["step 1", "step 1", "to step 2", "step 2", "to step 1"]
    assert_labels(sheet, [f"{0.8 * i:.2f} s · {step}" for i, step in enumerate(words)])
    assert_labels(still("radar", "--sheet", 2, "--duration", 7), ["0.00 s", "3.50 s"])


@pytest.mark.parametrize(
    "size, count", [((8192, 16), 30), ((16, 8192), 30), ((16, 16), 256), ((400, 1200), 5)]
)
@pytest.mark.sanitize_only("size2-256", "size3-5")
def test_any_shape_fits_and_keeps_its_proportions(size, count):
    sheet = still("blink", "--sheet", count, "--duration", 10, size=size)
    assert max(sheet.shape[:2]) <= 8192
    found, height, width, _ = cells(sheet).shape
    assert found == count and width / height == pytest.approx(size[0] / size[1], rel=0.1)


def test_max_dimensions_limit_the_whole_sheet():
    sheet = still("radar", "--sheet", 6, "--max-dimensions", "500x400", size=(640, 360))
    assert 380 < sheet.shape[0] <= 400 and sheet.shape[1] <= 500 and len(boxes(sheet)) == 6
    assert "fewer" in refused("radar", "--sheet", 99, "--max-dimensions", "200x200", "s.png")


def test_a_transparent_scene_lies_on_checks_or_on_its_matte():
    scene = ["alert", "--background", "transparent", "--fps", 2]
    sheet = still(*scene, "--sheet", 2)
    assert sheet[..., 3].min() == 255
    assert set(cells(sheet)[0, :8, :16, 0].flat) == {0x68, 0x78}
    shown = cells(still(*scene, "--sheet", 2, "--matte", "white"))
    assert (
        np.abs(
            shown[..., :3] - laid_on(frames(*scene, "--matte=white")[::4], (255, 255, 255))
        ).max()
        <= 1.5
    )


def test_other_outputs_stay_what_they_are():
    done = fx("radar", "--size=160x90", "--fps=2", "--sheet=4", "s.png", "l.mp4", "f/%d.png")
    assert "changes nothing" not in done.stderr
    assert probe("l.mp4")["nb_read_frames"] == "8" and len(os.listdir("f")) == 8
    assert np.array_equal(cells(decode("s.png")[0])[1], decode("f/2.png")[0])


@pytest.mark.parametrize("output", ["l.mp4", "l.apng", "f/%d.png", "m.fxhash"])
def test_a_sheet_needs_a_png(output):
    assert "no output is one" in refused("radar", "--sheet", 4, output)


@pytest.mark.parametrize("count", ["0", "-3", "2.5", "257", "121", "many", "nan", ""])
def test_a_bad_count_is_refused(count):
    assert "--sheet" in refused("radar", f"--sheet={count}", "s.png")


def test_a_batch_makes_a_sheet_again_only_when_it_would_differ():
    write("b.yaml", "jobs: [{source: radar, size: 160x90, sheet: 3, output: s.png}]")
    fx("batch", "b.yaml")
    assert "s.png: up to date" in fx("batch", "b.yaml").stderr
    fx("batch", "b.yaml", "--sheet", 5)
    assert len(boxes(decode("s.png")[0])) == 5
    Image.open("s.png").save("s.png")
    assert "--force" in refused("batch", "b.yaml")


def test_a_manifest_makes_its_sheet_again():
    fx(write("s.yaml", STEPS), "--fps", 2, "--sheet", 4, "s.png", "m.fxhash")
    fx("verify", "m.fxhash")
    write("s.yaml", STEPS + "color: red")
    fx("verify", "m.fxhash", "--update")
    assert np.array_equal(cells(decode("s.png")[0]), frames("s.yaml", "--fps", 2)[::2])


def test_a_parameter_called_sheet_keeps_its_name():
    write("s.glsl", "uniform float sheet; void main() { gl_FragColor = vec4(sheet, 0, 0, 1); }")
    write("p.yaml", "layers: [{effect: s.glsl}]\nsheet: 0.2")
    assert (still("s.glsl", "--sheet", 0.4)[..., 0] == 102).all()
    assert (still("p.yaml")[..., 0] == 51).all()


@pytest.mark.unsanitized
def test_memory_is_flat_in_the_count():
    few, many = (peak_megabytes("ping", "--sheet", count, "s.png") for count in (6, 48))
    assert many < few + 25
