"""Layers that must know of the frame or of each other, lists, and the length of a loop."""

import json
import re

import numpy as np
import pytest
from PIL import Image
from support import (
    ROOT,
    assert_twins_agree,
    built_ins,
    frames,
    fx,
    fx_json,
    refused,
    render_all,
    still,
    write,
)


def scene(*layers, keys=""):
    return write("scene.yaml", f"size: 320x180\n{keys}\nlayers: [{', '.join(layers)}]")


def alpha(*args, size=(320, 180)):
    return still(*args, "--background=transparent", size=size)[..., 3]


@pytest.mark.parametrize("name", ["title-silk", "target-lock", "horizon", "section"])
@pytest.mark.sanitize_only("section")
def test_a_background_fills_a_banner_and_a_portrait_screen(name):
    assert alpha(name, size=(640, 200))[:, -30:].max() > 10
    tall = alpha(name, size=(270, 480))
    assert min(tall[:40].max(), tall[-40:].max()) > 10


def test_only_backgrounds_run_on_to_the_edge():
    assert not alpha(scene("{effect: scan-line}"), size=(640, 180))[:, :150].any()
    band = alpha(scene("{image: block, fit: cover, box: [0, 60, 100, 60]}"), size=(640, 180))
    assert band[60:120, :260].all() and np.count_nonzero(band) == 60 * 260
    write("a.frag", "void main() { gl_FragColor = vec4(1.0); }")
    assert alpha(scene("{shader: a.frag}"), size=(640, 180)).all()


@pytest.mark.parametrize(
    "effect", ["contours", "dot-grid", "hex-grid", "network", "perspective-grid"]
)
@pytest.mark.sanitize_only("contours")
def test_a_clearing_follows_the_words(effect):
    # Clear words leave only the background to be seen.
    words = "{text: HHHH, color: transparent, box: [%d, %d, 90, 30]}"
    cleared = alpha(
        scene(f"{{effect: {effect}}}", words % (10, 130), words % (220, 10)),
        f"--glow={int(effect != 'perspective-grid')}",
    )
    assert cleared[136:154, 20:90].max() <= 2 and cleared[16:34, 230:300].max() <= 2
    assert cleared[90:, 150:200].max() > 30
    assert alpha(scene(words % (10, 130), f"{{effect: {effect}}}"))[136:154, 20:90].max() > 15


def test_a_clearing_serves_many_words_and_a_turned_background():
    corners = [(x, y) for x in (10, 130, 250) for y in (10, 140)]
    words = ["{text: HH, color: transparent, box: [%d, %d, 50, 30]}" % each for each in corners]
    cleared = alpha(scene("{effect: contours, count: 60, rotation: 180}", *words[:-1]))
    assert all(cleared[y + 8 : y + 22, x + 10 : x + 40].max() <= 2 for x, y in corners[:-1])
    assert cleared[150:, 280:].max() > 30


@pytest.mark.unsanitized
def test_a_gradient_is_dimmed_under_words():
    path = scene("{effect: gradient}", "{text: HH, color: transparent, box: [10, 130, 90, 40]}")
    assert alpha(path, "--clearing=1")[150, 55] < 10 < 100 < alpha(path, "--clearing=0")[150, 55]


SPOTS = [
    "{effect: spotlight, id: a, box: [20, 40, 80, 60]}",
    "{effect: spotlight, id: b, box: [200, 40, 80, 60], rotation: 20}",
]


def test_spotlights_share_one_shade():
    one, both = alpha(scene(SPOTS[0])), alpha(scene(*SPOTS))
    assert not both[55:85, 35:85].any() and not both[60:80, 220:260].any()
    assert both[170, 160] == one[170, 160] > 100
    assert np.array_equal(both[:, :130], one[:, :130])


def test_spotlights_come_and_go_without_a_flicker():
    steps = "steps: [{b.opacity: 0}, {b.opacity: 1}, {a.opacity: 0, b.box: [150, 30, 80, 60]}]"
    path = scene(*SPOTS, keys=f"fps: 5\nhold: 0.4\n{steps}")
    clip = frames(path, "--background=transparent", size=(320, 180))[..., 3]
    shade = clip[0, 170, 160]
    assert (clip[:11, 170, 160] == shade).all()
    assert [clip[i, 70, 60] for i in (0, 5, 10)] == [0, 0, shade]
    assert [clip[i, 65, 215] for i in (0, 5, 10)] == [shade, 0, 0]
    assert_twins_agree(path)


def test_the_ends_of_many_fly_lines_are_small():
    def ink_round_the_landing(others):
        route = "{effect: fly-line, from: [20, 90], to: [260, 90], bend: 0}"
        path = scene(route, *["{effect: fly-line, opacity: 0}"] * others)
        clip = frames(path, "--background=transparent", "--fps=5", size=(320, 180))
        return np.count_nonzero(clip[:, :88, 230:, 3].max(axis=0) > 100)

    assert ink_round_the_landing(11) < 0.4 * ink_round_the_landing(0)


@pytest.mark.unsanitized
def test_no_wave_runs_through_the_number():
    clips = render_all(
        "water-level", [{"value": value} for value in (38, 50, 62)], (200, 200), fps=2
    )
    for clip in clips:
        assert np.ptp(clip[:, 82:118, 62:138], axis=0).max() == 0 < np.ptp(clip, axis=0).max()


@pytest.mark.unsanitized
def test_the_islands_of_a_small_noise_radar_have_shores():
    shown = alpha("noise-radar", "--band=0", size=(160, 160))[25:78, 84:125]
    assert np.count_nonzero(shown > 230) > 0.6 * np.count_nonzero((shown > 25) & (shown <= 230))


def test_a_headline_is_set_closer_than_small_words():
    def pitch(text, size):
        path = scene(f'{{text: "{text}\\n{text}", font-size: {size}}}')
        rows = alpha(path, size=(1280, 720)).any(axis=1)
        tops = np.flatnonzero(np.diff(rows.astype(int)) == 1)
        return (tops[len(tops) // 2] - tops[0]) / (4 * size)

    assert pitch("H", 30) == pytest.approx(1.08, abs=0.02)
    assert pitch("H", 8) == pytest.approx(1.21, abs=0.04)
    assert pitch("Hệ", 30) == pytest.approx(1.21, abs=0.02)


def test_fitted_words_can_have_a_greatest_size():
    def height(keys):
        return alpha(scene(f"{{text: H, {keys}}}")).any(axis=1).sum()

    assert height("max-font-size: 40") == height("font-size: 40")
    assert height("max-font-size: 400, box: [0, 0, 99, 50]") == height("box: [0, 0, 99, 50]")


@pytest.mark.unsanitized
def test_with_no_options_every_motion_has_its_documented_period():
    names = built_ins("effect")
    jobs = [{"source": name, "output": f"{name}.mp4"} for name in names]
    planned = fx_json("batch", write("jobs.json", json.dumps({"jobs": jobs})), "--dry-run")
    for name, plan in zip(names, planned):
        source = (ROOT / "shaders" / "effects" / f"{name}.glsl").read_text()
        for period in re.findall(r"uniform Motion .*default=(\S+)", source):
            cycles = plan["frames"] / 30 / float(period)
            assert cycles == pytest.approx(round(cycles)) and 120 <= plan["frames"] <= 480, name


def test_a_scene_is_as_long_as_its_motions_need():
    def seconds(*layers, keys=""):
        return len(frames(scene(*layers, keys=keys), "--fps=1", size=(16, 16)))

    assert seconds("{effect: radar}", "{effect: noise-radar}") == 12
    assert seconds("{effect: gradient}", "{effect: blink, period: 1}") == 8
    assert seconds("{effect: globe}", "{effect: noise-radar}") == 6  # 48 s would be too long
    assert seconds("{effect: gradient}", keys="duration: 3") == 3


@pytest.mark.parametrize("count", [1, 3, 14])
@pytest.mark.sanitize_only("3")
def test_an_agenda_has_a_row_and_a_step_for_each_item(count):
    items = "; ".join(f"Item {letter}" for letter in "ABCDEFGHIJKLMN"[:count])
    clip = frames("agenda", "--items", items, "--fps=0.5", size=(640, 360))
    assert len(clip) == count
    marks = [np.flatnonzero(picture[:, 242, 0] < 100) for picture in clip]
    assert all(a[-1] < b[0] for a, b in zip(marks, marks[1:]))
    assert marks[0][0] > 10 and marks[0][0] == pytest.approx(359 - marks[-1][-1], abs=1)


def test_items_stay_as_they_were_written():
    items = ["Costs, and why", "Q&A; then lunch", "{number} of 1..2"]
    write("a.yaml", json.dumps({"preset": "agenda", "items": items}))
    layers = fx_json("info", "a.yaml")["layers"]
    assert [layer["subject"] for layer in layers if layer["id"] == "item"] == items
    fx("a.yaml", "--size=64x36", "--fps=1", "a.fxhash")
    assert "identical" in fx("verify", "a.fxhash").stderr


@pytest.mark.parametrize(
    "keys, items, cause",
    [
        ("rows: 20", "; ;", "1 to 20 items"),
        ("rows: 20", "a;" * 21, "1 to 20 items"),
        ("rows: 20, box: [0, 0, 50%, 9]", "a", "in pixels"),
        ("rows: none", "a", "scene.yaml:3"),
        ("current.color: red", "a", "needs a 'color' too"),
    ],
)
def test_a_bad_list_is_refused(keys, items, cause):
    assert cause in refused(scene(f"{{text: a, each: items, {keys}}}"), "--items", items, "a.png")


def test_items_with_no_list_get_a_note():
    assert "each: items" in fx("blink", "--items=a", "--size=64x36", "a.png").stderr


@pytest.mark.parametrize("name", ["section", "agenda", "starting-soon"])
@pytest.mark.sanitize_only("section")
def test_a_weekly_scene_takes_words_a_logo_and_a_colour(name):
    Image.new("RGB", (50, 50), (255, 0, 255)).save("logo.png")
    args = [name, "--logo.image=logo.png", "--title.text=Hi", "--color=#006241", "--size=480x270"]
    assert "note" not in fx(*args, "a.png").stderr
    picture = np.array(Image.open("a.png").convert("RGB"))
    assert np.nonzero((picture == (255, 0, 255)).all(axis=2))[1].min() == 35  # on the margin
    assert (picture == (0, 0x62, 0x41)).all(axis=2).any()
    assert not np.array_equal(picture[90:160, :240], still(name, size=(480, 270))[90:160, :240, :3])
