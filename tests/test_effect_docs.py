"""The catalogue page is current, and the examples about effects work."""

import re
import shlex
import subprocess

import numpy as np
import pytest
from diagram_tools import graphviz
from support import ROOT, built_ins, frames, fx, render_all, write

DOCS = ROOT / "docs"


@pytest.mark.unsanitized
def test_the_catalogue_page_is_current():
    done = subprocess.run([ROOT / "scripts/make-docs", "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_pictures_exist_and_are_small():
    shown = set(re.findall(r"\(images/(.+?)\)", (DOCS / "effects.md").read_text()))
    sizes = {path.name: path.stat().st_size for path in (DOCS / "images").iterdir()}
    assert shown | {"gallery.png", "demo.gif"} <= set(sizes)
    assert sizes["demo.gif"] < 600_000
    assert sum(sizes.values()) < 4_000_000


def test_the_example_effect_moves():
    text = (DOCS / "writing-effects.md").read_text()
    clip = frames(write("moon.glsl", re.search(r"```glsl\n(.*?)```", text, re.S)[1]), "--fps", 2)
    assert np.abs(clip[1] - clip[0]).max() > 100


@pytest.mark.parametrize("page", ["effects.md", "colors.md", "writing-effects.md", "diagrams.md"])
def test_the_example_commands_run(page):
    text = (DOCS / page).read_text()
    for source in re.findall(r"```dot\n(.*?)```", text, re.S):
        write("shop.svg", graphviz(source))
    for name, yaml in re.findall(r"```yaml\n# (\S+)\n(.*?)```", text, re.S):
        write(name, yaml)
    blocks = re.findall(r"```sh\n(.*?)```", text, re.S)
    assert blocks
    for line in "".join(blocks).splitlines():
        command, _, redirected = line.partition(" > ")
        words = shlex.split(command)[1:]
        if redirected:
            write(redirected, fx(*words).stdout)
        else:
            fx(*words, "--size", "96x54", "--fps", 2)


def test_the_whole_library_is_listed():
    text = (DOCS / "library.md").read_text()
    listed = re.findall(r"^## (\w+\.glsl)", text, re.M)
    assert listed == sorted(path.name for path in (ROOT / "shaders/lib").iterdir())
    assert "`float stroke(float gap, float width)` | Likewise for a line" in text


@pytest.mark.unsanitized
def test_each_effect_fills_as_much_of_its_box_as_the_catalogue_says():
    sections = re.split(r"^### ", (DOCS / "effects.md").read_text(), flags=re.M)[1:]
    found = {each.split()[0]: re.search(r"fills (\d+)% of its box", each) for each in sections}
    names = sorted(set(built_ins("effect")) - {"spotlight"})
    shared = dict(box="50,50,200,200", background="transparent", duration=4, fps=3.25)
    clips = render_all("radar", [{"source": name} for name in names], (300, 300), **shared)
    for name, clip in zip(names, clips):
        columns = np.flatnonzero(clip[..., 3].max(axis=(0, 1)) > 25)
        assert (np.ptp(columns) + 1) / 2 == pytest.approx(int(found[name][1]), abs=2), name
