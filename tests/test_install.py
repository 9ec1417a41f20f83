"""The package, and the examples in the documents."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from decks import make_deck, shape
from support import PROGRAM, ROOT, decode, photo, write

pytestmark = pytest.mark.unsanitized


def test_the_package_does_the_main_job_outside_the_checkout():
    config = PROGRAM.with_name("CPackConfig.cmake")
    subprocess.run(["cpack", "--config", config, "-B", os.getcwd()], check=True)
    (package,) = Path().glob("*.deb")
    depends = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    assert all(
        name in depends for name in ("libegl1", "libegl-mesa0", "fonts-inter", "libyaml", "libvips")
    )

    subprocess.run(["dpkg-deb", "--extract", package, "root"], check=True)
    wanted = """man/man1/fxrender.1 man/man5/fxrender-preset.5 man/man5/fxrender-fxhash.5
        fxrender/presets/light.yaml bash-completion/completions/fxrender
        zsh/vendor-completions/_fxrender fish/vendor_completions.d/fxrender.fish"""
    assert [name for name in wanted.split() if not Path("root/usr/share", name).exists()] == []
    assert "supersample" in Path("root/usr/share/man/man1/fxrender.1").read_text()
    command = "root/usr/bin/fxrender radar --size=160x90 --duration 4 out.mp4".split()
    subprocess.run(command, check=True, env={})
    assert len(decode("out.mp4")) == 120


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/recipes.md",
        "docs/ci.md",
        "docs/programs.md",
        "docs/maps.md",
        "docs/decks.md",
    ],
)
def test_examples(page):
    """Saves each YAML block under the name in its first line, and runs each fxrender command."""
    for name in ("shot.png", "map.png", "logo.png"):
        photo(1280, 720).save(name)
    make_deck(shape(2, "fxrender radar"))
    # Fewer frames, so that the test is quick.
    wrapper = 'case $1 in list|info|verify|devices) ;; *) set -- "$@" --fps=2;; esac'
    os.chmod(write("bin/fxrender", f'#!/bin/sh\n{wrapper}\nexec {PROGRAM} "$@"\n'), 0o755)
    env = {**os.environ, "PATH": f"{os.getcwd()}/bin:{os.environ['PATH']}"}

    for name, table in re.findall(
        r"^`(\S+)`:\n\n```csv\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S
    ):
        write(name, table)
    ran = 0
    for kind, text in re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S):
        if kind == "yaml":
            write(re.match(r"# (\S+)", text)[1], text)
        for line in text.replace("\\\n", "").splitlines() if kind == "sh" else []:
            if line.startswith(("fxrender ", "mkdir ")):
                subprocess.run(["bash", "-ec", line], check=True, env=env)
                ran += 1
    assert ran > 0
