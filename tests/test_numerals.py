"""The numbers that effects show, in the scene's font."""

import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from support import frames, fx, refused, still, write

NUMBER = """//! effect "A number"
#include <digits.glsl>
uniform float value; //! default=72 range=0..100
uniform vec4 color;  //! default=white
%s
vec4 draw(vec2 p) { return color * exact_percentage(p, value, 0.5); }
"""


def number(*args, declared="", size=(640, 160)):
    effect = write("number.glsl", NUMBER % declared)
    return still(effect, "--background=black", *args, size=size)[..., 0]


def glyphs(picture):
    """The first and last column of each."""
    return (np.flatnonzero(np.diff((picture > 20).any(axis=0))) + 1).reshape(-1, 2)


def installed(pattern):
    return subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True)


def normalised(picture):
    image = Image.fromarray(np.uint8(picture))
    ink = image.point(lambda level: level > 127).getbbox()
    return np.array(image.resize((32, 48), Image.BOX, box=ink)).astype(int)


# Their outlines are cubic and quadratic.
@pytest.mark.parametrize("family, weight", [("Inter", "bold"), ("Liberation Serif", "regular")])
@pytest.mark.unsanitized
def test_figures_have_the_fonts_shapes(family, weight):
    font = ImageFont.truetype(installed(f"{family}:{weight}"), 800)
    for value in ("10.234", "56.789"):
        picture = number("--value", value, "--font", family, "--weight", weight, size=(1920, 960))
        assert len(glyphs(picture)) == 7
        for character, (left, right) in zip(value, glyphs(picture)):
            wanted = Image.new("L", (1000, 1200))
            ImageDraw.Draw(wanted).text((100, 0), character, 255, font, features=["tnum"])
            difference = normalised(picture[:, left:right]) - normalised(np.array(wanted))
            assert np.abs(difference).mean() < (10 if character == "." else 4), character


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.unsanitized
def test_small_figures_cover_their_pixels_exactly(rotation):
    shown = ("--value=48.62", "--rotation", rotation)
    large = number(*shown, "--box=0,256,640,128", size=(640, 640))
    small = number(*shown, "--box=0,32,80,16", size=(80, 80))
    difference = np.abs(large.reshape(80, 8, 80, 8).mean(axis=(1, 3)) - small)
    assert small.max() > 200 and difference.max() < 40 and difference[small > 0].mean() < 8


@pytest.mark.parametrize("font", ["Inter", "Quicksand"])
@pytest.mark.unsanitized
def test_figures_have_one_width(font):
    ones, zeros = (number("--value", value, "--font", font) for value in ("11.15", "80.05"))
    start = glyphs(ones)[-2][0]
    assert (ones[:, start:] == zeros[:, start:]).all()


@pytest.mark.parametrize("effect", ["gauge", "progress", "water-level"])
@pytest.mark.unsanitized
def test_the_scenes_font_and_weight_reach_the_number(effect):
    def drawn(scene="", layer="", *args):
        write("a.yaml", f"{scene}\nlayers: [{{effect: {effect}, {layer}}}]")
        return still("a.yaml", *args, size=(320, 180))

    shutil.copy(installed("Liberation Serif:bold"), "brand.ttf")
    usual, serif = drawn(), drawn("font: Liberation Serif\nweight: bold")
    assert (usual != serif).any() and (usual != drawn("weight: light")).any()
    assert (drawn("font: Quicksand", "font: brand.ttf") == serif).all()
    assert (drawn("", "", "--font=brand.ttf") == serif).all()


@pytest.mark.unsanitized
def test_layers_of_one_effect_keep_their_own_fonts():
    def halves(*fonts):
        boxes = "0,0,50%,100%", "50%,0,50%,100%"
        layers = [f"- {{effect: gauge, font: {f}, box: '{box}'}}" for f, box in zip(fonts, boxes)]
        clip = frames(write("a.yaml", "\n".join(["layers:", *layers])), "--fps=1", size=(320, 180))
        return np.split(clip, 2, axis=2)

    left, right = halves("Inter", "serif")
    assert (left == halves("Inter", "Inter")[0]).all() and np.abs(left - right).max() > 100


def test_an_effects_own_weight_and_font_stay_its_own():
    own = "uniform float weight; //! default=1\nuniform int font; //! default=1"
    assert (number("--weight=0.5", "--font=2", declared=own) == number()).all()
    write("own.glsl", NUMBER % own)
    write("a.yaml", "layers: [{effect: gauge}, {shader: own.glsl}]")
    assert (still("a.yaml", "--weight=0.5", "--font=2") == still("a.yaml")).all()


def test_a_manifest_records_the_font():
    fx("gauge", "--size=64x64", "--fps=1", "--weight=bold", "a.fxhash")
    assert "\nfont Inter-Bold." in open("a.fxhash").read()


@pytest.mark.parametrize(
    "key, cause",
    [
        ("font: gone.ttf", "gone.ttf"),
        ("font: Intre", "did you mean 'Inter'"),
        ("font: Noto Color Emoji", "no outline"),
        ("weight: heavy", "heavy"),
    ],
)
def test_fonts_that_cannot_be_used(key, cause):
    message = refused(write("a.yaml", f"layers:\n- effect: gauge\n  {key}"), "o.png")
    assert "a.yaml:3:" in message and cause in message


def test_a_page_keeps_the_font_in_its_command():
    fx("gauge", "--font=Quicksand", "a.html")
    assert '"--font=Quicksand"' in open("a.html").read()


def test_an_exported_shader_keeps_the_font():
    shown = ("gauge", "--font=Quicksand", "--value=98.7")
    fx(*shown, "--size=320x180", "a.glsl")
    exported = still("a.glsl", "--loop=none", size=(320, 180))
    assert np.abs(exported - still(*shown, size=(320, 180))).max() <= 2
