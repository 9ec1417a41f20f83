"""Nothing that a person made or edited is replaced, and a batch leaves alone what is up to date."""

import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, decode, fx, fx_json, photo, refused, write

SMALL = ["radar", "--size=64x48", "--duration=0.2"]
STAMPED = "mp4 webm mov mkv gif webp apng png glsl html".split()


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def check_kept(*args, words="--force"):
    before = snapshot()
    assert words in refused(*SMALL, *args)
    assert snapshot() == before


@pytest.mark.parametrize("name", STAMPED)
def test_someone_elses_file_is_not_replaced(name):
    path = f"theirs.{name}"
    if name in ("glsl", "html"):
        write(path, "// Made by fxrender, they say")
    else:
        frames = ["-frames:v", "1" if name == "png" else "3"]
        source = "-v error -f lavfi -i testsrc=size=64x48".split()
        subprocess.run(["ffmpeg", *source, *frames, path], check=True)
    check_kept(path, "out.gif")
    fx(*SMALL, path, "--force")
    ours = Path(path).read_bytes()
    fx(*SMALL, path, "--color=red")
    assert Path(path).read_bytes() != ours


def test_a_picture_gets_the_advice_to_draw_over_it():
    photo().save("shot.png")
    check_kept("shot.png", "out.gif", words="--image shot.png")


@pytest.mark.parametrize("name", ["gif", "rgba", "html", "fxhash"])
def test_a_format_does_not_make_any_file_fair_game(name):
    write("notes.txt", "my notes")
    check_kept("--format", name, "--update", "notes.txt", words="notes.txt")


EDITS = {
    "a byte": lambda data: data[:-30] + bytes([data[-30] ^ 1]) + data[-29:],
    "added to": lambda data: data + b"\n// mine\n",
    "cut": lambda data: data[:-2],
}


@pytest.mark.parametrize("edit", EDITS)
def test_our_own_file_is_not_replaced_once_it_is_edited(edit):
    paths = [f"o.{name}" for name in STAMPED]
    fx(*SMALL, *paths)
    for path in paths:
        write(path, EDITS[edit](Path(path).read_bytes()))
        check_kept(path, words="has been changed since")


def test_a_trimmed_copy_that_kept_our_tags_is_not_ours():
    fx(*SMALL, "o.mp4")
    subprocess.run("ffmpeg -v error -i o.mp4 -frames:v 2 -c copy cut.mp4".split(), check=True)
    assert b"Made by fxrender" in Path("cut.mp4").read_bytes()
    check_kept("cut.mp4")


@pytest.mark.unsanitized
def test_what_may_be_replaced():
    fx(*SMALL, "o.glsl", "o.rgba")
    write("o.glsl", Path("o.glsl").read_bytes().replace(b"\n", b"\r\n"))
    fx(*SMALL, "--color=red", "o.glsl", "o.rgba", write("empty.mp4", ""))
    assert b"\r" not in Path("o.glsl").read_bytes() and len(decode("empty.mp4")) == 6


def test_numbered_frames_spare_a_strangers_file_among_them():
    photo().save("f3.png")
    check_kept("f%d.png")


def test_a_stamped_png_is_valid():
    fx(*SMALL, "o.png", "o.apng")
    for path in ("o.png", "o.apng"):
        Image.open(path).verify()  # checks each chunk's CRC


def test_files_from_the_first_release_need_force():
    for old in (ROOT / "tests/released/outputs").iterdir():
        write(old.name, old.read_bytes())
        check_kept(old.name)


DECK = """defaults: {size: 64x48, fps: 2}
jobs:
  - {source: scene.yaml, output: [a.mp4, a.fxhash, "frames/%d.png"]}
  - {source: own.glsl, output: [b.gif, b.html]}
"""
OWN = '//! effect "Flat"\nvec4 draw(vec2 p) { return vec4(0.%d); }'


def run_batch(*args, **options):
    return {
        entry["path"]: entry["status"]
        for entry in fx_json("batch", "deck.yaml", *args, **options)
        if entry["status"] != "up to date"
    }


def test_a_batch_makes_only_what_has_changed():
    photo().save("photo.png")
    write("scene.yaml", "layers: [{image: photo.png}, {effect: radar}]")
    write("own.glsl", OWN % 5)
    write("deck.yaml", DECK)
    assert set(run_batch().values()) == {"written"}
    times = {path: path.stat().st_mtime_ns for path in snapshot()}
    assert "4 outputs were up to date" in fx("batch", "deck.yaml").stderr
    assert {path: path.stat().st_mtime_ns for path in snapshot()} == times

    checked = {"a.fxhash": "identical"}
    first = {"a.mp4": "written", "frames/%d.png": "written"}
    second = {"b.gif": "written", "b.html": "written"}
    assert run_batch() == checked
    assert run_batch("--rebuild") == {**checked, **first, **second}
    write("own.glsl", OWN % 6)
    assert run_batch() == {**checked, **second}
    os.remove("frames/5.png")
    assert run_batch() == {**checked, "frames/%d.png": "written"}
    photo(seed=2).save("photo.png")
    assert run_batch(status=3) == {"a.fxhash": "differs", **first}
    assert run_batch(status=3) == {"a.fxhash": "differs"}
    assert run_batch("--update", "--quality=draft") == {"a.fxhash": "updated", **first, **second}
