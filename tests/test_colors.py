"""Colours that are not given follow the brand and what lies beneath. Given ones never change."""

import colorsys
import os
import random
import re

import numpy as np
import pytest
from diagram_tools import graphviz
from PIL import Image
from support import built_ins, contrast, frames, fx, refused, render_all, still, write

NAVY, WHITE = (7, 16, 31), (255, 255, 255)
BRANDS = (
    "f46800 ffcc00 000000 006241 e50914 003366 1877f2 1db954 4a154b 00a4a6 ff5a5f ffffff".split()
)
QUIET = "contours dot-grid gradient hex-grid network perspective-grid".split()
ONE_FRAME = {"duration": 4, "fps": 0.25}
SHADER = """//! effect "Mine"
uniform vec4 color; //! default=#ffff00 "Ink"
uniform %s "Its own"
vec4 draw(vec2 p) { return color * float(%s); }
"""


def rgb(text):
    return tuple(bytes.fromhex(text))


def scene(*layers, keys=""):
    return write("scene.yaml", f"size: 320x180\n{keys}\nlayers: [{', '.join(layers)}]")


def strongest(picture, beneath, pixels=20):
    """The contrast that at least so many pixels have."""
    return np.sort(contrast(picture, beneath).ravel())[-pixels]


def has(picture, color):
    return (picture[..., :3] == color).all(axis=-1).any()


def halves(name="halves.png", left=WHITE, right=NAVY):
    pixels = np.zeros((180, 320, 3), np.uint8)
    pixels[:, :160], pixels[:, 160:] = left, right
    Image.fromarray(pixels).save(name)
    return name


@pytest.mark.unsanitized
@pytest.mark.parametrize("effect", sorted(set(built_ins("effect")) - {*QUIET, "spotlight"}))
def test_every_effect_stands_out_on_any_background_in_any_brand(effect):
    grounds = ["ffffff", "f7e9a0", "0b63e5"]
    variants = [{"background": ground} for ground in grounds]
    variants += [
        {"background": "ffffff", "brand": "ffcc00", "glow": 0},
        {"background": "07101f", "brand": "000000"},
    ]
    for variant, (picture,) in zip(variants, render_all(effect, variants, (480, 270), **ONE_FRAME)):
        assert strongest(picture, rgb(variant["background"]), 40) >= 3, variant


def test_every_role_has_its_contrast_for_any_brand_on_any_background():
    least = {"main": 3, "accent": 3, "partner": 3, "alert": 3, "good": 3}
    least |= {"fine": 4.5, "tint": 4.5, "words": 4.5, "muted": 4.5}
    blocks = [
        f"{{effect: blink, glow: 0, radius: 0.6, color: {role}, box: [{32 * i}, 0, 32, 32]}}"
        for i, role in enumerate(least)
    ]
    dice = random.Random(1)
    pairs = [(brand, ground) for brand in BRANDS for ground in ("07101f", "ffffff")]
    pairs += [("%06x" % dice.getrandbits(24), "%06x" % dice.getrandbits(24)) for _ in range(40)]
    variants = [{"brand": brand, "background": ground} for brand, ground in pairs]
    for pair, (picture,) in zip(
        pairs, render_all(scene(*blocks), variants, (320, 180), **ONE_FRAME)
    ):
        found = contrast(picture[16, 16::32], rgb(pair[1]))
        for ratio, (role, wanted) in zip(found, least.items()):
            assert ratio >= wanted, (pair, role)


def test_a_transparent_file_follows_its_matte():
    clear = ["blink", "--background=transparent"]
    assert contrast(still(*clear, "--matte=white")[45, 80], WHITE) >= 3
    assert tuple(still(*clear)[45, 80, :3]) == rgb("1fb8ff")
    # With no matte, a dark brand is taken to be for a white slide.
    assert tuple(still(*clear, "--brand=#003366")[45, 80, :3]) == rgb("003366")


def test_each_layer_follows_the_part_of_the_picture_under_it():
    words = "{text: HH, box: [%d, 20, 120, 60]}"
    lamp = "{effect: blink, box: [%d, 100, 60, 60]}"
    picture = still(
        scene(words % 20, words % 180, lamp % 50, lamp % 210), "--image", halves(), size=None
    )
    for part, beneath in ((picture[:, :160], WHITE), (picture[:, 160:], NAVY)):
        assert strongest(part[:90], beneath) >= 4.5 and strongest(part[90:], beneath) >= 3


def test_a_marquee_follows_what_is_under_its_border_and_not_what_it_surrounds():
    pixels = np.full((180, 320, 3), 255, np.uint8)
    pixels[50:130, 70:250] = NAVY
    Image.fromarray(pixels).save("button.png")
    picture = still(
        "dash-rect", "--image=button.png", "--box=60,40,200,100", "--width=2", size=None
    )
    assert strongest(picture[:48], WHITE) >= 3


def test_words_get_a_plate_only_where_no_colour_would_do():
    path = scene("{text: HHHH, box: [40, 60, 240, 60], id: a}")
    args = [path, "--image", halves(left=(190, 190, 190), right=(70, 70, 70))]
    plain = np.array(Image.open("halves.png"))
    assert (still(*args, size=None)[..., :3] != plain).any(axis=2)[65, 130:190].sum() >= 25
    for given in ("--a.color=red", "--a.plate=transparent"):
        assert np.array_equal(still(*args, given, size=None)[65, :, :3], plain[65])


def test_labels_follow_the_picture_under_their_layer():
    halves("light.png", WHITE, WHITE)
    write("a.csv", "name\nLondon\nTokyo\n")
    unseen = ["--image=light.png", "--color=white", "--accent=white"]
    for source in (
        ["map", "--data=a.csv", "--land=white"],
        ["blink", "--at=99,50", "--label=Here", "--label.plate=transparent"],
    ):
        assert strongest(still(*source, *unseen, size=(960, 540)), WHITE) >= 4.5, source


def test_words_follow_the_shade_of_a_spotlight():
    words = "{text: HH, box: [%d, 60, 120, 60]}"
    path = scene("{effect: spotlight, box: [10, 10, 140, 160]}", words % 20, words % 190)
    picture = still(path, "--background=white", size=None)
    assert strongest(picture[60:120, 20:140], WHITE) >= 4.5
    assert strongest(picture[60:120, 190:], picture[170, 310]) >= 4.5


def test_words_follow_a_picture_that_a_step_changes():
    halves("light.png", WHITE, WHITE), halves("dark.png", NAVY, NAVY)
    path = scene("{text: HH}", keys="image: light.png\nsteps: [{}, {image: dark.png}]")
    assert strongest(still(path, "--step=1"), WHITE) >= 4.5
    assert strongest(still(path, "--step=2"), NAVY) >= 4.5


@pytest.mark.unsanitized
def test_given_colours_never_change():
    variants = [
        {"color": brand, "background": ground}
        for brand in BRANDS
        for ground in ("07101f", "ffffff")
    ]
    for variant, (picture,) in zip(variants, render_all("blink", variants, **ONE_FRAME)):
        assert tuple(picture[45, 80, :3]) == rgb(variant["color"])
    assert has(still("alert", "--color=orange", "--preset=light"), (255, 165, 0))
    assert has(still(scene("{text: HH}"), "--color=yellow", "--background=white"), (255, 255, 0))


def test_a_colour_that_navy_would_hide_gets_white_unless_the_background_is_given():
    assert np.median(still("horizon", "--color=black")) > 200
    assert tuple(still("radar", "--color=black")[0, 0, :3]) == WHITE
    assert tuple(still("radar", "--color=black", "--preset=dark")[0, 0, :3]) == NAVY
    assert (
        "--brand"
        in fx("radar", "--color=yellow", "--background=white", "--size=64x36", "a.png").stderr
    )


@pytest.mark.unsanitized
def test_one_colour_leaves_words_readable_and_alerts_red():
    variants = [
        {"color": brand, "background": ground}
        for brand in BRANDS
        for ground in ("07101f", "ffffff")
    ]
    rooms = render_all("control-room", variants, (480, 270), **ONE_FRAME)
    titles = render_all("title-silk", variants, (480, 270), **ONE_FRAME)
    bare = render_all(
        "title-silk", variants, (480, 270), **ONE_FRAME, **{"title.color": "transparent"}
    )
    for variant, (room,), (title,), (silk,) in zip(variants, rooms, titles, bare):
        ground = rgb(variant["background"])
        red, green, blue, _ = room[182, 202]
        assert red > 190 and max(green, blue) < 90, variant
        assert strongest(room[:35, :200], ground) >= 4.5, variant
        assert strongest(room[95:120, 45:95], ground) >= 4.5, variant  # the gauge's number
        letters = (title != silk).any(axis=2)
        words = rgb("e9f1fb") if ground == NAVY else rgb("101b2d")
        assert has(title, words) and contrast(silk[letters], words).min() >= 4.5, variant


@pytest.mark.unsanitized
def test_an_orange_silk_has_no_trace_of_cyan():
    pixels = still("gradient", "--color=#f46800", size=(32, 18)).reshape(-1, 4)[:, :3] / 255
    hues = np.array([colorsys.rgb_to_hsv(*pixel)[0] for pixel in pixels]) * 360
    assert ((hues < 45) | (hues > 310)).all()


def test_a_brand_is_kept_where_it_can_be_and_yields_to_a_colour():
    def ink(*args):
        return tuple(still("blink", "--background=white", *args)[45, 80, :3])

    assert ink("--brand=#4472c4, #ed7d31") == rgb("4472c4")
    assert ink("--brand=#ffcc00,#d40511") == rgb("d40511")
    assert ink("--brand=#4472c4", "--color=lime") == (0, 255, 0)
    assert ink("--preset=ember", "--brand=none") == ink()
    assert has(
        still("radar", "--brand=#4472c4,#ed7d31", "--glow=0", size=(320, 180)), rgb("ed7d31")
    )


@pytest.mark.parametrize(
    "value, cause",
    [
        ("", "1 to 12"),
        ("red," * 12 + "red", "1 to 12"),
        ("red,rde", "'rde'"),
        ("#ff000080", "opaque"),
    ],
)
def test_a_bad_brand_is_refused(value, cause):
    assert cause in refused("radar", f"--brand={value}", "a.png")


def test_a_brand_and_the_flat_style_reach_maps_and_diagrams():
    write("a.svg", graphviz("digraph { rankdir=LR; a -> b [minlen=3] }"))
    write("a.csv", "name\nLondon\nTokyo\n")
    for source in (["a.svg"], ["map", "--data=a.csv", "--hub=London"], ["globe", "--data=a.csv"]):
        args = [*source, "--background=white", "--brand=#006241", "--duration=4", "--fps=1"]
        flat, glowing = (frames(*args, f"--glow={glow}", size=(640, 360)) for glow in (0, 1))
        assert has(flat, rgb("006241")), source
        assert (flat != 255).any(axis=3).sum() < (glowing != 255).any(axis=3).sum(), source


def test_a_shader_keeps_its_own_colours_until_there_is_a_brand():
    write("a.glsl", SHADER % ("float level; //! default=1", "level"))
    assert tuple(still("a.glsl", "--background=white")[0, 0, :3]) == (255, 255, 0)
    assert tuple(still("a.glsl", "--preset=light")[0, 0, :3]) == rgb("0b63e5")
    write("b.frag", "uniform vec3 color;\nvoid main() { gl_FragColor = vec4(color, 1.0); }")
    assert tuple(still("b.frag", "--preset=light")[0, 0, :3]) == rgb("0b63e5")


@pytest.mark.parametrize("name", ["glow", "brand", "items"])
def test_a_shader_keeps_a_parameter_that_has_the_name_of_a_new_option(name):
    write("a.glsl", SHADER % (f"int {name}; //! default=2 range=2..9", f"{name} == 5"))
    path = scene("{effect: blink}", "{shader: a.glsl, box: [0, 0, 40, 40], color: red}")
    assert tuple(still(path, f"--{name}", 5)[0, 0, :3]) == (255, 0, 0)
    assert tuple(still(path, "--preset=flat")[0, 0, :3]) == WHITE


@pytest.mark.unsanitized
@pytest.mark.parametrize("effect", ["alert", "blink", "ping", "ripple", "chevrons", "heartbeat"])
def test_a_flat_shape_has_no_halo(effect):
    """Whatever is neither solid nor clear is an edge, and so shrinks with the pixels."""
    shares = []
    for side in (200, 800):
        alpha = still(effect, "--glow=0", "--background=transparent", size=(side, side))[..., 3]
        shares.append(((alpha > 0) & (alpha < 255)).mean())
    assert shares[1] < 0.35 * shares[0]


@pytest.mark.unsanitized
def test_a_flat_gif_is_much_smaller():
    for glow in (0, 1):
        fx("radar", "--preset=flat", f"--glow={glow}", "--size=360p", "--fps=10", f"{glow}.gif")
    assert os.path.getsize("0.gif") < 0.5 * os.path.getsize("1.gif")


def test_errors_about_effect_files_name_the_cause():
    for declaration, cause in (
        ("float levels[3]; //! default=1", "cannot be an array"),
        ("float[3] levels; //! default=1", "cannot be an array"),
        ("float level; //! default=1 role=main", "only a vec4"),
        ("vec4 edge; //! default=red role=mian", "main"),
    ):
        message = refused(write("a.glsl", SHADER % (declaration, 1)), "a.png")
        assert re.search(rf"a\.glsl:3: .*{cause}", message)
    assert "--data sites.csv" in refused(write("sites.csv", "name\nOslo\n"), "a.png")
