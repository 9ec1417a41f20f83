"""What every built-in effect owes. A new file in shaders/effects is tested with no change here."""

import functools
import itertools
import json
import random
import re
import subprocess

import numpy as np
import pytest
from support import (
    ROOT,
    assert_twins_agree,
    built_ins,
    frames,
    fx,
    fx_json,
    laid_on,
    psnr,
    render_all,
    write,
)

EFFECTS = built_ins("effect")
CORE = "radar noise-radar blink ripple ping alert dash-line dash-rect dash-ring".split()
BACKGROUNDS = "contours dot-grid gradient hex-grid network perspective-grid".split()

FOR_TABLES = "data hub size-by color-by labels geo".split()  # see test_maps.py

every_effect = pytest.mark.parametrize("effect", EFFECTS)
sweep = pytest.mark.unsanitized


@functools.cache
def parameters(effect):
    declared = fx_json("info", effect)["parameters"]
    return {each["name"]: each for each in declared if each["name"] not in FOR_TABLES}


def at_end_of_range(effect, end):
    numbers = [
        each for each in parameters(effect).values() if each["type"] in ("number", "integer")
    ]
    return {each["name"]: each["range"][end] for each in numbers}


def one_cycle(count):
    """Settings for `count` frames over one cycle of the main motion."""
    return {"duration": 1, "period": 1, "fps": count}


def steps(clip, ignoring=0):
    """How much changes from each frame to the next, the last being back to the first."""
    change = np.abs(np.roll(clip, -1, axis=0) - clip)
    return np.maximum(change - ignoring, 0).mean(axis=(1, 2, 3))


def test_the_catalogue():
    assert set(CORE + BACKGROUNDS) <= set(EFFECTS)
    assert len(EFFECTS) >= 24
    assert set(EFFECTS) == {path.stem for path in (ROOT / "shaders/effects").glob("*.glsl")}


@sweep
@every_effect
def test_parameters_are_declared_alike(effect):
    declared = parameters(effect)
    assert {"color", "period"} <= set(declared)
    standard = dict(
        color="color", accent="color", period="period", seed="integer", reverse="switch"
    )
    for name, each in declared.items():
        assert each["description"], name
        assert each["type"] == standard.get(name, each["type"]), name
        if each["type"] in ("number", "integer") and name != "seed":
            assert -1000 < each["range"][0] < each["range"][1] < 1000, name
    # These two only brighten and dim, which looks the same backwards.
    assert "reverse" in declared or effect in ("blink", "spotlight")


@sweep
@every_effect
def test_it_moves_and_starts_on_a_good_still(effect):
    clip = frames(effect, "--background", "transparent", "--fps", 3, size=(320, 180))
    assert np.abs(clip - clip[0]).max() > 8
    ink = clip[..., 3].sum(axis=(1, 2))
    assert clip[0, ..., 3].max() > 100
    assert ink[0] >= 0.6 * ink.max()


@sweep
@every_effect
def test_phase_one_matches_phase_zero(effect):
    variants = [
        {"duration": seconds, "time": time}
        for seconds in (0.5, 2.7, 4, 13)
        for time in (0, seconds)
    ]
    clips = render_all(effect, variants, (96, 54), fps=10)
    for start, end in zip(clips[::2], clips[1::2]):
        assert np.abs(start[0] - end[0]).max() <= 2
        assert steps(start)[-1] <= 1.5 * steps(start)[:-1].max() + 0.01


@sweep
@every_effect
def test_nothing_pops(effect):
    """No step, the one across the wrap included, stands out from the steps beside it."""
    variants = [{}, {"reverse": True}] if "reverse" in parameters(effect) else [{}]
    variants.append({"glow": 0})
    for clip in render_all(effect, variants, (128, 72), **one_cycle(120)):
        step = steps(clip)
        beside = np.maximum(np.roll(step, 1), np.roll(step, -1))
        # A change of one level may be mere rounding.
        assert (steps(clip, ignoring=1) <= 1.6 * beside + 0.1 * step.mean()).all()


def another_value(parameter):
    kind, default = parameter["type"], parameter["default"]
    if kind in ("number", "integer"):
        return max(parameter["range"], key=lambda end: abs(end - default))
    if kind == "choice":
        return next(choice for choice in parameter["choices"] if choice != default)
    if kind == "switch":
        return not default
    if kind == "period":
        return 4 if default < 3 else 2
    if kind == "text":
        return {"font": "serif", "weight": "light"}[parameter["name"]]
    return {"color": "#ff00aa", "point": "40%,20%", "points": "10%,10%;50%,80%;90%,10%"}[kind]


@sweep
@every_effect
def test_each_parameter_changes_the_picture(effect):
    variants = [{name: another_value(each)} for name, each in parameters(effect).items()]
    if effect == "gradient":  # which clears only for words; see test_ensembles.py
        variants.remove({"clearing": 1})
    shared = dict(size=(192, 108), box="8%,8%,84%,84%", duration=4, fps=1.5)
    usual, *changed = render_all(effect, [{}, *variants], **shared)
    for variant, clip in zip(variants, changed):
        assert np.abs(clip - usual).max() > 8, variant


SURVEYED = [
    path.stem
    for path in sorted((ROOT / "shaders" / "effects").glob("*.glsl"))
    if re.search(r"float (reach_now|motion_reach)\(", path.read_text())
]


@pytest.mark.parametrize("effect", SURVEYED)
@pytest.mark.sanitize_only("ping")
def test_reach_now_and_motion_reach_change_nothing(effect):
    """In both styles, with the numbers at the ends of their ranges, together and mixed."""
    declared = parameters(effect).values()
    flipped = {each["name"]: not each["default"] for each in declared if each["type"] == "switch"}
    low, high = at_end_of_range(effect, 0), at_end_of_range(effect, 1)
    dice = random.Random(effect)
    mixed = [{name: dice.choice([low, high])[name] for name in low} for _ in range(4)]
    turned = {"box": [60, 70, 340, 110], "rotation": 20}
    variants = [{}, flipped, turned, low, high, *mixed[:2], *({**m, **flipped} for m in mixed[2:])]
    presets = []
    for index, (variant, glow) in enumerate(itertools.product(variants, (0, 1))):
        layer = {"effect": effect, **variant, "glow": glow, "period": 1}
        scene = {"size": "483x274", "duration": 1, "fps": 5, "layers": [layer]}
        if effect in BACKGROUNDS and index % 4 < 2:  # which clear a space for words
            scene["layers"].append({"text": "Words", "box": [100, 60, 300, 120], "opacity": 0.5})
        presets.append(write(f"{index}.json", json.dumps(scene)))
    assert_twins_agree(*presets)


@sweep
@every_effect
def test_reach_and_prepare_change_nothing(effect):
    """Against a copy that shades every pixel, and computes everything in every frame."""
    source = fx("info", effect, "--source").stdout.decode()
    plain = source.replace("float reach(", "float unused_reach(")
    if "vec4 prepare(" in source:
        plain = re.sub(r"\bprepare\(", "inlined(", plain).replace("vec4 draw(", "vec4 finish(")
        plain += "vec4 draw(vec2 p) { return finish(p, inlined(p)); }\n"
    declared = parameters(effect).values()
    flipped = {each["name"]: not each["default"] for each in declared if each["type"] == "switch"}
    extremes = [at_end_of_range(effect, 0), at_end_of_range(effect, 1)]
    variants = [{}, {"glow": 0}, flipped, *extremes, {"box": "60,70,340,110", "rotation": 20}]

    shared = dict(size=(480, 270), **one_cycle(3))
    copies = [{**variant, "source": write("plain.glsl", plain)} for variant in variants]
    clips = render_all(effect, variants + copies, **shared)
    for variant, a, b in zip(variants, clips, clips[len(variants) :]):
        assert np.abs(a - b).max() <= 1, variant


@sweep
@pytest.mark.parametrize("effect", sorted(set(EFFECTS) - {*BACKGROUNDS, "spotlight"}))
def test_nothing_is_cut_off_at_the_edge(effect):
    sizes = [{"size": size} for size in ((256, 144), (144, 144), (144, 256))]
    sizes.append({"size": (144, 144), "glow": 0})
    for clip in render_all(effect, sizes, background="transparent", **one_cycle(10)):
        alpha = clip[..., 3]
        assert max(alpha[:, [0, -1]].max(), alpha[:, :, [0, -1]].max()) <= 2, alpha.shape


@sweep
@every_effect
def test_it_is_the_same_picture_at_any_resolution(effect):
    def reduced(clip):
        scale = clip.shape[1] // 90
        rows = clip[0].reshape(90, scale, -1).sum(axis=1)
        return rows.reshape(90, 160, scale, 4).sum(axis=2)[..., :3] / scale**2

    sizes = [{"size": (160 * scale, 90 * scale)} for scale in (3, 8)]
    small, large = map(reduced, render_all(effect, sizes, duration=1, fps=1, time=0.3))
    assert psnr(small, large) > 33
    assert np.corrcoef(small.sum(axis=2).ravel(), large.sum(axis=2).ravel())[0, 1] > 0.98


@sweep
@every_effect
def test_alpha_is_true(effect):
    colors = {"#ffffff": (255, 255, 255), "#803010": (0x80, 0x30, 0x10)}
    variants = [
        {"background": behind, "matte": color}
        for color in colors
        for behind in (color, "transparent")
    ]
    clips = render_all(effect, variants, (160, 90), glow=0.6, **one_cycle(3))
    for rgb, opaque, clear in zip(colors.values(), clips[::2], clips[1::2]):
        assert clear[..., 3].min() < 200
        assert np.abs(laid_on(clear, rgb) - opaque[..., :3]).max() <= 2


@sweep
@every_effect
def test_every_colour_is_a_parameter(effect):
    red = {name: "red" for name, each in parameters(effect).items() if each["type"] == "color"}
    if "grain" in parameters(effect):
        red["grain"] = 0
    (clip,) = render_all(effect, [red], (320, 180), background="black", **one_cycle(3))
    assert clip[..., 0].max() > 100
    assert clip[..., 1:3].max() == 0


@sweep
@every_effect
@pytest.mark.parametrize("version", ["330 core", "300 es"])
def test_it_is_valid_glsl(effect, version):
    """By the reference compiler, which is stricter than Mesa."""
    included = set()

    def expand(text):
        def library(match):
            first_time = match[1] not in included
            included.add(match[1])
            return expand((ROOT / "shaders/lib" / match[1]).read_text()) if first_time else ""

        return re.sub(r"#include <(.+)>", library, text)

    source = expand((ROOT / f"shaders/effects/{effect}.glsl").read_text())
    prelude = "#define FX_PATH_CAPACITY 16\n" + (ROOT / "shaders/runtime/prelude.glsl").read_text()
    if "digits.glsl" in included:
        prelude += (ROOT / "shaders/runtime/numerals.glsl").read_text()
    write("effect.frag", f"#version {version}\nprecision highp float;\n{prelude}{source}")
    done = subprocess.run(["glslangValidator", "effect.frag"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
