"""`verify` misses no change to the files, and invents none."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, decode, frames, fx, probe, write

SCENE = "size: 160x96\nfps: 4\nlayers: [{effect: radar}, {effect: blink, id: lamp, at: [16, 16]}]\n"
OTHER_MACHINE = {"GALLIUM_DRIVER": "softpipe"}
RELEASED = ROOT / "tests" / "released"


def verify(*args, status=0, **options):
    return fx("verify", "loops/a.fxhash", *args, status=status, **options).stderr


@pytest.fixture
def project(in_empty_folder):
    os.mkdir("loops")
    fx(write("scene.yaml", SCENE), "loops/a.mp4", "loops/a.gif", "loops/a.fxhash")


def test_the_same_frames_at_another_speed_differ():
    write("scene.yaml", "size: 64x48\nfps: 30\nduration: 4\nlayers: [{effect: radar}]")
    fx("scene.yaml", "a.fxhash")
    write("scene.yaml", "size: 64x48\nfps: 60\nduration: 2\nlayers: [{effect: radar}]")
    assert "scene fps was 30/1, and is now 60/1" in fx("verify", "a.fxhash", status=3).stderr


@pytest.mark.parametrize(
    "line", ["matte: white", "max-fps: 3", "max-dimensions: 80x80", "repeat: 2", "max-size: 1MB"]
)
@pytest.mark.unsanitized
def test_a_change_in_delivery_differs(project, line):
    write("scene.yaml", SCENE + line)
    assert f"delivery {line.split(':')[0]} was" in verify(status=3)


@pytest.mark.unsanitized
def test_a_matte_that_colours_the_text_is_part_of_the_request():
    write("scene.yaml", "layers: [{text: Hi}]")
    fx("scene.yaml", "--size=64x48", "--background=transparent", "--matte=white", "a.fxhash")
    assert "identical" in fx("verify", "a.fxhash").stderr


@pytest.mark.unsanitized
def test_update_makes_the_files_that_are_there_again(project):
    os.remove("loops/a.gif")
    assert "identical" in verify()
    write("scene.yaml", SCENE + "lamp.color: red")
    assert "a.mp4" in verify("--update")
    assert sorted(os.listdir("loops")) == ["a.fxhash", "a.mp4"]
    fx("scene.yaml", "fresh.mp4", "loops/a.gif")
    assert Path("loops/a.mp4").read_bytes() == Path("fresh.mp4").read_bytes()
    assert "identical" in verify()


def test_update_keeps_the_flags_that_the_files_were_made_with():
    args = ["--codec=hevc", "--repeat=2", "a.mp4", "a.fxhash", "a.rgba", "f%d.png"]
    fx(write("scene.yaml", SCENE), *args)
    write("scene.yaml", SCENE + "lamp.color: red")
    fx("verify", "a.fxhash", "--update")
    assert (probe("a.mp4")["codec_name"], probe("a.mp4")["nb_read_frames"]) == ("hevc", "32")
    wanted = frames("scene.yaml", "--repeat=2", size=(160, 96))
    assert (decode("f31.png") == wanted[31]).all()
    assert Path("a.rgba").read_bytes() == wanted.astype(np.uint8).tobytes()


def test_a_file_left_behind_by_an_update_is_stale(project):
    os.rename("loops/a.mp4", "old.mp4")
    write("scene.yaml", SCENE + "lamp.color: red")
    fx("scene.yaml", "--update", "loops/a.fxhash")
    os.rename("old.mp4", "loops/a.mp4")
    message = verify(status=3)
    assert "a.mp4 is stale" in message and "a.gif" not in message
    verify("--update")
    verify()


def test_a_foreign_or_edited_file_differs_and_is_never_replaced(project):
    write("loops/a.mp4", "a recording")
    write("loops/a.gif", Path("loops/a.gif").read_bytes() + b";")
    for args in ([], ["--update"]):
        message = verify(*args, status=3)
        assert "a.mp4 is not a file that fxrender made" in message
        assert "a.gif has been changed" in message
    assert Path("loops/a.mp4").read_text() == "a recording"


def edit_manifest(path, pattern, replacement):
    lines = re.sub(pattern, replacement, Path(path).read_text(), flags=re.M).splitlines(True)[:-1]
    digest = subprocess.check_output(["xxhsum", "-H3"], input="".join(lines).encode())
    write(path, "".join(lines) + "end " + re.search("[0-9a-f]{16}", digest.decode())[0] + "\n")


def test_a_manifest_cannot_have_a_file_far_away_replaced(project):
    fx("blink", "--size=64x48", "--fps=4", "precious.mp4")
    precious = Path("precious.mp4").read_bytes()
    edit_manifest("loops/a.fxhash", "^output a.mp4", "output ../precious.mp4")
    assert "stale" in fx("verify", "a.fxhash", "--update", status=3, cwd="loops").stderr
    assert Path("precious.mp4").read_bytes() == precious


@pytest.mark.unsanitized
def test_an_upgrade_and_another_machine_raise_no_alarm(project):
    edit_manifest("loops/a.fxhash", "^fxrender = .*", "fxrender = 0.9.0")
    edit_manifest("loops/a.fxhash", "^effect radar = .*", "effect radar = 0123456789abcdef")
    write("scene.yaml", SCENE + "# Only a comment.")
    before = Path("loops/a.mp4").read_bytes()
    fx("scene.yaml", "loops/a.mp4", env=OTHER_MACHINE)
    assert Path("loops/a.mp4").read_bytes() != before
    assert "identical" in verify()
    assert "only by rounding" in verify(env=OTHER_MACHINE)


@pytest.mark.parametrize("name", ["mp4", "webm", "gif", "apng"])
@pytest.mark.sanitize_only("webm", "apng")
def test_saved_frames_show_where_the_picture_changed(name):
    fx(write("scene.yaml", SCENE), f"a.{name}", "a.fxhash")
    was = frames("scene.yaml", size=(160, 96))[1]
    write("scene.yaml", SCENE + "lamp.color: red")
    message = fx("verify", "a.fxhash", "--save-frames=seen", status=3).stderr
    assert re.search(r"\d+ pixels have changed, by up to \d+ levels, within the box", message)
    rows, columns = np.nonzero(decode("seen/a.fxhash-0001-changes.png")[0, ..., 0] == 255)
    assert max(rows.max(), columns.max()) < 32 and len(rows) > 30
    assert np.abs(decode("seen/a.fxhash-0001-was.png")[0] - was).mean() < 2


@pytest.mark.unsanitized
def test_files_that_the_first_release_wrote_or_read_still_open():
    shutil.copytree(RELEASED / "project", "project")
    os.chdir("project")
    manifests = sorted(Path().glob("*.fxhash"))
    assert len(manifests) == 3 and all(p.read_text().startswith("fxhash 1") for p in manifests)
    stored = [path.read_bytes() for path in manifests]
    assert "0 differ" in fx("batch", "deck.yaml").stderr
    fx("verify", "--update", *manifests)
    assert [path.read_bytes() for path in manifests] == stored
