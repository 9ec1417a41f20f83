"""The catalogue page is current, and the examples about effects work."""

import re
import shlex
import subprocess

import numpy as np
import pytest
from diagram_tools import graphviz
from support import ROOT, frames, fx, write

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


@pytest.mark.parametrize("page", ["effects.md", "writing-effects.md", "diagrams.md"])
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


def test_the_guide_lists_the_whole_library():
    listed = re.findall(r"^\| `(\w+\.glsl)`", (DOCS / "writing-effects.md").read_text(), re.M)
    assert sorted(listed) == sorted(path.name for path in (ROOT / "shaders/lib").iterdir())
