"""Only what has changed is drawn and written, and none of what has changed is missed."""

import os

import numpy as np
import pytest
from PIL import Image
from support import assert_twins_agree, decode, frames, fx, laid_on, photo, psnr, write


def markers(name, second, extra="image: photo.png"):
    photo(640, 360).save("photo.png")
    layers = [f"{{effect: alert, at: [{at}], box: [70, 70]}}" for at in ("45, 45", second)]
    return write(name, f"{extra}\nsize: 640x360\nduration: 2\nlayers: [{', '.join(layers)}]")


@pytest.mark.parametrize("name", ["mp4", "webm", "gif", "webp", "apng"])
@pytest.mark.unsanitized
def test_markers_far_apart_cost_little_more_than_side_by_side(name):
    fx(markers("far.yaml", "595, 315"), f"far.{name}")
    fx(markers("near.yaml", "125, 45"), f"near.{name}")
    assert os.path.getsize(f"far.{name}") <= 2 * os.path.getsize(f"near.{name}")


@pytest.mark.parametrize("background", ["black", "transparent"])
@pytest.mark.parametrize("name", ["apng", "webp"])
@pytest.mark.sanitize_only("apng-transparent")
def test_frames_that_leave_the_rest_alone_show_what_was_drawn(name, background):
    scene = markers("far.yaml", "595, 315", f"image: photo.png\nbackground: {background}")
    if background == "transparent":
        pixels = np.array(photo(640, 360).convert("RGBA"))
        pixels[:50, :50, 3] = 90  # beneath part of a marker
        Image.fromarray(pixels).save("photo.png")
    args = [scene, "--repeat=2", "--fps=4"]
    fx(*args, f"o.{name}")
    drawn, shown = frames(*args, size=(640, 360)), decode(f"o.{name}")
    assert np.array_equal(shown[..., 3], drawn[..., 3])
    if name == "apng":
        assert np.array_equal(shown, drawn)
    else:
        assert min(psnr(laid_on(a, 0), laid_on(b, 0)) for a, b in zip(shown, drawn)) > 38
    if background == "black":
        assert np.array_equal(shown[1:, 120:240], shown[:-1, 120:240])


def effect(functions, grey):
    heading = '//! effect "A grey"\nuniform Motion period; //! default=1 "One cycle"\n'
    draw = f"vec4 draw(vec2 p) {{ return vec4(vec3({grey}), 1.0); }}"
    return write("grey.glsl", f"{heading}{functions}\n{draw}\n")


@pytest.mark.parametrize("name", ["mp4", "gif", "webp", "apng"])
@pytest.mark.unsanitized
def test_frames_in_which_nothing_changes_keep_their_time(name):
    args = [effect("", "step(0.5, fract(period.phase))"), "--size=64x64", "--duration=1"]
    fx(*args, f"o.{name}")
    drawn = frames(*args, size=(64, 64))
    assert any(np.array_equal(a, b) for a, b in zip(drawn, drawn[1:]))
    shown = decode(f"o.{name}")
    assert len(shown) == len(drawn)
    assert min(psnr(a, b) for a, b in zip(shown, drawn)) > 34


SCENES = {
    "spotlight": "image: photo.png\nlayers: [{effect: spotlight, box: [60, 40, 90, 50]}]",
    "stacked": """
layers:
  - {effect: spotlight, box: [20, 20, 60, 40]}
  - {image: photo.png, box: [100, 30, 120, 80], rotation: 20, opacity: 0.7}
  - {effect: fly-line}
  - {text: Over it all, box: [40, 60, 200, 40]}
  - {effect: alert, at: [290, 150], box: [50, 50]}
""",
    "sampled": """
background: transparent
supersample: 2
motion-blur: 2
layers: [{effect: ping, at: [40, 40]}, {effect: radar, box: [150, 20, 140, 140]}]
""",
}


@pytest.mark.parametrize("name", SCENES)
def test_drawing_only_what_changes_equals_drawing_everything(name):
    photo().save("photo.png")
    assert_twins_agree(write("a.yaml", f"size: 320x180\nduration: 1\nfps: 12\n{SCENES[name]}"))


def test_what_is_out_of_detail_reach_is_drawn_flat():
    untrue = "float detail_reach(vec2 p) { return p.x; }"
    drawn = frames(effect(untrue, "0.5 + 0.4 * sin(6.2831853 * period.phase)"), "--duration=1")
    assert np.ptp(drawn[:, 45, 10, 0]) > 150
    assert np.ptp(drawn[:, 45, 120, 0]) == 0
