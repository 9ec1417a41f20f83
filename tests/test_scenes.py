"""Presets: layers, who wins, and files as people save them."""

import json
import re

import numpy as np
import pytest
from support import (
    built_ins,
    frames,
    fx,
    fx_json,
    laid_on,
    photo,
    refused,
    render_all,
    still,
    write,
)

FLAT = """//! effect "Fills its box"
uniform vec4 color; //! default=white "The fill"
uniform float size; //! default=1 range=0..1 "Shares its name with an option"
vec4 draw(vec2 p) { return color * size; }
"""
RED, LIME, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0, 0, 0)


@pytest.fixture(autouse=True)
def flat_effect(in_empty_folder):
    write("flat.glsl", FLAT)


def scene(text, *args, **options):
    return still(write("scene.yaml", text), *args, **options)[..., :3]


def colors_at(picture, *xs):
    return [tuple(picture[45, x]) for x in xs]


THREE = """
size: 160x90
background: black
layers:
  - {shader: flat.glsl, box: [0, 0, 40, 90]}
  - {shader: flat.glsl, box: [40, 0, 40, 90], color: lime, id: named}
  - {shader: flat.glsl, box: [50%, 0, 25%, 100%], id: plain}
"""


@pytest.mark.unsanitized
def test_a_scene_colour_reaches_the_layers_that_name_none():
    assert colors_at(scene(THREE), 20, 60, 100, 140) == [WHITE, LIME, WHITE, BLACK]
    assert colors_at(scene(THREE, "--color=red"), 20, 60, 100) == [RED, LIME, RED]
    picture = scene(THREE, "--set", "named.color=blue", "--plain.color", "lime", "--color=red")
    assert colors_at(picture, 20, 60, 100) == [RED, BLUE, LIME]


@pytest.mark.unsanitized
def test_later_wins():
    write("a.yaml", "color: red\nbackground: red\nradar.afterglow: 10\nafterglow: 20")
    write("sub/b.yaml", "preset: ../a.yaml\ncolor: blue")
    assert colors_at(scene(THREE + "color: lime", "--preset=sub/b.yaml"), 20, 140) == [BLUE, RED]
    picture = scene(THREE, "--background=lime", "--preset=sub/b.yaml", "--preset=a.yaml")
    assert colors_at(picture, 20, 140) == [RED, LIME]


def test_set_reaches_a_parameter_named_like_an_option():
    assert colors_at(scene(THREE, "--set=size=0"), 20) == [BLACK]
    assert colors_at(scene(THREE + "set: {plain.size: 0}"), 20, 100) == [WHITE, BLACK]


@pytest.mark.unsanitized
def test_another_size_scales_the_scene_and_never_stretches_it():
    assert (scene(THREE, size=(320, 180))[::2, ::2] == scene(THREE)).all()
    tall = scene(THREE, size=(160, 190))
    assert (tall[50:140] == scene(THREE)).all() and not tall[:50].any()


def test_order_opacity_and_rotation():
    picture = scene(
        """
        size: 160x90
        layers:
          - {shader: flat.glsl, color: red}
          - {shader: flat.glsl, color: blue, opacity: 0.5, at: [80, 45], box: [80, 8], rotation: 45}
        """
    )
    assert np.abs(picture[65, 100] - (128, 0, 128)).max() <= 1
    assert tuple(picture[25, 100]) == tuple(picture[45, 110]) == RED


def test_a_phase_offset_is_in_cycles():
    ahead = frames("ping", "--period=2", "--phase=0.25", "--fps=2")
    assert np.abs(ahead - np.roll(frames("ping", "--period=2", "--fps=2"), -1, 0)).max() <= 1


@pytest.mark.unsanitized
def test_stills_above_and_below_moving_layers_blend_as_when_drawn_apart():
    photo(160, 90).save("photo.png")
    layers = [
        "{image: photo.png}",
        "{effect: ping, box: [10, 10, 60, 60], color: cyan, accent: white}",
        "{text: Over, box: [0, 20, 150, 50], opacity: 0.7, color: white}",
        "{effect: radar, box: [40, 10, 70, 70], color: lime, accent: white}",
    ]
    wanted = np.zeros((8, 90, 160, 3))
    for layer in layers:
        write("one.yaml", f"size: 160x90\nlayers: [{layer}]")
        wanted = laid_on(frames("one.yaml", "--fps=2", "--background=transparent"), wanted)
    write("all.yaml", f"size: 160x90\nlayers: [{', '.join(layers)}]")
    assert np.abs(frames("all.yaml", "--fps=2")[..., :3] - wanted).max() <= 3


@pytest.mark.unsanitized
@pytest.mark.parametrize("name", built_ins("effect") + built_ins("preset"))
def test_info_yaml_renders_the_same_frames(name):
    write("copy.yaml", fx("info", name, "--yaml").stdout)
    info = fx_json("info", name)
    key = "preset" if info["kind"] == "preset" and not info["layers"] else "source"
    wanted, found = render_all("radar", [{key: name}, {key: "copy.yaml"}], fps=0.75)
    assert np.array_equal(found, wanted)


CLEAN = "size: 160x90\nbackground: 001122\nlayers:\n  - effect: radar\n    color: 000000\n"
AS_JSON = {
    "size": "160x90",
    "background": "#012",
    "layers": [{"effect": "radar", "color": "black"}],
}
SAVED = {
    "bom and crlf": ("a.yaml", "\ufeff" + CLEAN.replace("\n", "\r\n\r\n")),
    "utf-16": ("a.yml", CLEAN.encode("utf-16")),
    "letter case": ("a.YAML", CLEAN.upper()),
    "json": ("a.json", json.dumps(AS_JSON, indent="\t")),
    "anchors": (
        "a.yaml",
        "---\nbackground: 001122\nlayers:\n- &a {effect: radar, opacity: 0, color: &c 000000}\n"
        "- {<<: *a, opacity: 1, color: *c}\n...\n",
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(form):
    wanted = still("radar", "--background=#001122", "--color=black")
    assert np.abs(still(write(*SAVED[form])) - wanted).max() <= 1


RADAR = "layers:\n  - effect: radar\n"


@pytest.mark.parametrize(
    "text, pattern",
    [
        (RADAR + "duraton: 3", "3: unknown key 'duraton'; did you mean 'duration'"),
        (RADAR + "    colour: red", "3: .*did you mean 'color'"),
        (RADAR + "    fps: 3", "3: .*whole scene"),
        (RADAR + "    color: #00ff88", "3: .*# starts a comment.*quotes"),
        (RADAR + "color: #00ff88\nfps: 3", "3: .*# starts a comment"),
        (
            "layers:\n  - {effect: radar, color: #0f8}\n  - {effect: ping}",
            "2: .*# starts a comment",
        ),
        (RADAR + "fps: 3\nFPS: 4", "4: the key 'FPS' is repeated"),
        (RADAR + "fps: {a: 1}", "3: 'fps' takes a value"),
        (RADAR + "    opacity: 2", "3: opacity: 2 is out of range; use 0 to 1"),
        (RADAR + "    rings: maybe", "3: rings: 'maybe' is neither"),
        (RADAR + "    text: hi", "3: .*both 'effect' and 'text'"),
        (RADAR + "    id: a\n  - {effect: ping, id: a}", "4: another layer has the id 'a'"),
        (RADAR + "    id: sweep\nswep.color: red", "4: .*did you mean 'sweep'"),
        (RADAR + "force: true", "3: .*cannot be set in a file"),
        (RADAR + "\tfps: 3", "3: .*not tabs"),
        (RADAR + "size:\u00a0720p\nfps: 3", "4: .*no-break space"),
        (RADAR + "---\nfps: 3", "4: .*one document"),
        (RADAR + "preset: bad.yaml", "1: .*cycle"),
        (RADAR + "fps: *rate", "3: no anchor"),
        ("layers:\n  - effect: rader", "2: .*did you mean 'radar'"),
        ("layers:\n  - efect: radar", "2: a layer needs one of"),
        ("layers:\n  - radar", "2: a layer is a set of keys"),
        ("layers: radar", "1: 'layers' takes a list"),
        ("layer:\n  - effect: radar", "1: .*did you mean 'layers'"),
        ("effect: radar", "1: .*under 'layers'"),
        ("- effect: radar", "1: expected keys and values"),
        ("jobs: []", "1: .*fxrender batch"),
        ("# nothing\n", "1: the file is empty"),
        (RADAR.encode() + b"description: caf\xe9\n", "3: .*UTF-8"),
    ],
)
def test_bad_presets(text, pattern):
    write("bad.yaml", text)
    assert re.search("bad.yaml:" + pattern, refused("bad.yaml", "o.mp4"))


def test_a_themes_values_are_checked_even_where_they_are_unused():
    write("theme.yaml", "alert.color: bleu")
    assert "theme.yaml:1: alert.color: 'bleu'" in refused("radar", "--preset=theme.yaml", "o.mp4")


@pytest.mark.unsanitized
def test_a_scenes_image_gives_its_pixels_as_the_flag_does():
    photo(300, 200).save("shot.png")
    write("scene.yaml", "image: shot.png\nlayers: [{effect: dash-rect, box: [200, 120, 80, 60]}]")
    for size in (None, (150, 100)):
        wanted = still("dash-rect", "--image=shot.png", "--box=200,120,80,60", size=size)
        assert (still("scene.yaml", size=size) == wanted).all()


def test_ids_that_differ_only_in_case_are_two_layers():
    text = THREE.replace("id: named", "id: Ab").replace("id: plain", "id: ab")
    assert colors_at(scene(text, "--set=Ab.color=red"), 60, 100) == [RED, WHITE]
    assert colors_at(scene(text, "--set=ab.color=red"), 60, 100) == [LIME, RED]
    assert "letter case" in refused("scene.yaml", "--set=AB.color=red", "o.png")


@pytest.mark.parametrize(
    "args, words",
    [
        ("control-room --value=5", "--set ID.value=5"),
        ("gauge --loop=none", "for shaders from other hosts"),
        ("words.yaml --phase=0.5", "for effects, shaders and diagrams"),
        ("looped.yaml", "looped.yaml:1: 'loop' changes nothing"),
        ("control-room --color=red --color=blue --set=power.value=5 --preset=light", None),
    ],
)
def test_a_setting_that_changes_nothing_gets_a_note(args, words):
    write("words.yaml", "layers: [{text: Hi}]")
    write("looped.yaml", "layers: [{effect: ping, loop: bounce}]")
    message = fx(*args.split(), "--size=64x36", "o.png").stderr
    assert words in message if words else "note" not in message
