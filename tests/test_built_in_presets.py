"""The built-in themes and scenes."""

import re

import numpy as np
import pytest
from support import ROOT, built_ins, contrast, frames, fx_json, laid_on, render_all, still, write

TEXTS = {path.stem: path.read_text() for path in sorted((ROOT / "presets").glob("*.yaml"))}
SCENES = [name for name, text in TEXTS.items() if re.search(r"^layers:", text, re.M)]
THEMES = [name for name, text in TEXTS.items() if text.startswith("description: A theme")]

# Backgrounds are meant to stay behind text, so less is asked of them.
QUIET = "contours dot-grid gradient hex-grid network perspective-grid".split()


def color_of(theme, key):
    return tuple(bytes.fromhex(re.search(rf'^{key}: "#(\w+)"', TEXTS[theme], re.M)[1]))


def test_there_are_themes_and_scenes_and_all_are_described():
    assert {"dark", "light"} <= set(THEMES) and len(THEMES) >= 4
    assert len(SCENES) >= 6
    listed = {each["name"]: each for each in fx_json("list") if each["kind"] == "preset"}
    assert set(listed) == set(TEXTS)
    assert all(each["description"] for each in listed.values())


@pytest.mark.unsanitized
def test_dark_is_the_default_look():
    sheet = still("gallery", size=(960, 774))
    assert np.array_equal(still("gallery", "--preset", "dark", size=(960, 774)), sheet)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.unsanitized
def test_a_theme_has_readable_text_and_a_matching_matte(theme):
    background = color_of(theme, "background")
    assert tuple(still("blink", "--preset", theme)[0, 0, :3]) == background
    assert color_of(theme, "matte") == background
    words = still(write("a.yaml", "layers: [{text: Hi}]"), "--preset", theme)
    assert contrast(words, background).max() >= 7
    assert len(TEXTS[theme].splitlines()) <= 5 and not re.search(r"^\S+\.\S+:", TEXTS[theme], re.M)


@pytest.mark.unsanitized
@pytest.mark.parametrize("effect", built_ins("effect"))
def test_every_effect_stands_out_in_every_theme(effect):
    themes = [{"preset": theme} for theme in THEMES]
    for theme, clip in zip(THEMES, render_all(effect, themes, (480, 270), duration=4, fps=0.25)):
        (picture,) = clip
        ratios = np.sort(contrast(picture, color_of(theme, "background")).ravel())
        assert ratios[-60] >= (1.5 if effect in QUIET else 3), theme


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.unsanitized
def test_a_scene_moves_and_closes(scene):
    clip = frames(scene, "--fps", 10, size=(192, 108))
    assert len(clip) == {"scoreboard": 80, "title-silk": 80, "agenda": 100}.get(scene, 40)
    steps = np.abs(np.roll(clip, -1, axis=0) - clip).mean(axis=(1, 2, 3))
    assert steps.min() > 0 or scene == "agenda"  # which rests on each item
    assert steps[-1] <= 1.5 * steps[:-1].max()
    assert np.abs(still(scene, "--time", len(clip) / 10, size=(192, 108)) - clip[0]).max() <= 2


@pytest.mark.unsanitized
@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_follows_the_light_theme(scene):
    """What shows clearly on dark still shows on white."""
    size = (640, 360)
    on_dark = contrast(still(scene, "--preset", "dark", size=size), color_of("dark", "background"))
    light = still(scene, "--preset", "light", "--background", "transparent", size=size)
    on_white = contrast(laid_on(light, (255, 255, 255)), (255, 255, 255))
    assert (on_white[on_dark > 4] > 1.5).mean() > 0.9
