"""Frame hashes, and `verify`."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import (
    golden_manifests,
    ROOT,
    built_ins,
    captured_shaders,
    decode,
    frames,
    fx,
    fx_json,
    refused,
    write,
)

SMALL = ["--size=160x90", "--fps=2"]
GOLDEN = ROOT / "tests" / "golden"
NO_FMA = {"GALLIUM_OVERRIDE_CPU_CAPS": "sse4.1"}
# Mesa's reference renderer blends in floating point, as GPUs do.
SOFTPIPE = {"GALLIUM_DRIVER": "softpipe"}


def test_every_built_in_has_a_golden_manifest():
    """scripts/update-golden adds them."""
    assert {path.stem for path in GOLDEN.glob("*.fxhash")} == {
        entry["name"] for entry in fx_json("list")
    }


@pytest.mark.parametrize("part", range(4))
def test_golden_manifests(part):
    paths = golden_manifests()[part::4]
    reports = re.split(r"^(?=.*\.fxhash: )", fx("verify", "-v", *paths).stderr, flags=re.M)[1:]
    assert [report.split(": ")[0] for report in reports] == [str(path) for path in paths]
    for path, report in zip(paths, reports):
        assert re.search("identical|equivalent", report)
        # A new version of fxrender may round otherwise, but its own goldens must then be renewed.
        stored = re.search(
            "^renderer = (.*?)(, (FFmpeg|Pango|libvips).*)?$", path.read_text(), re.M
        )
        assert "identical" in report or stored[2] or f"renderer: {stored[1]}\n" not in report


@pytest.mark.unsanitized
def test_golden_manifests_without_fma():
    names = built_ins("effect")
    paths = [p for p in golden_manifests() if p.stem in names and p.parent.name != "baked"]
    assert len(paths) == len(names)
    assert "sse4.1" in fx("verify", "--verbose", *paths, env=NO_FMA).stderr


@pytest.mark.unsanitized
@pytest.mark.parametrize("path", sorted((GOLDEN / "baked").iterdir()), ids=lambda path: path.stem)
def test_the_large_goldens_have_their_parameters_compiled_in(path):
    os.mkdir("sent")
    fx("verify", path, env={"MESA_SHADER_CAPTURE_PATH": "sent"})
    assert any(
        re.search(r"^vec4 color = vec4\(", text, re.M) for _, text in captured_shaders(Path("sent"))
    )


def test_hashes_are_xxh128sum_of_the_rgba_frames():
    fx("blink", *SMALL, "a.fxhash")
    hashes = re.findall(r"^\d+ (\w{32}) ", Path("a.fxhash").read_text(), re.M)
    assert hashes == [
        subprocess.check_output("xxh128sum", input=frame.astype(np.uint8).tobytes())[:32].decode()
        for frame in frames("blink", "--fps=2")
    ]


@pytest.mark.threads
@pytest.mark.unsanitized
def test_the_same_run_writes_the_same_small_file():
    for name in ("a.fxhash", "b.fxhash"):
        fx("radar", "--size=320x180", "--background=white", name, "a.mp4")
    assert Path("a.fxhash").read_bytes() == Path("b.fxhash").read_bytes()
    assert os.path.getsize("a.fxhash") < 40000


def test_verify_needs_nothing_else_and_writes_nothing():
    write("project/in put/scene.yaml", "format: gif\nlayers: [{effect: radar}, {text: 'a = b\\'}]")
    write("project/theme.yaml", "color: red")
    os.mkdir("project/out")
    args = ["--preset=project/theme.yaml", "--no-rings", "--format=fxhash", *SMALL]
    fx(os.path.abspath("project/in put/scene.yaml"), *args, "project/out/a.fxhash")
    text = Path("project/out/a.fxhash").read_text()
    assert "source = ../in put/scene.yaml" in text and re.search(
        r"^font Inter.* = \w+$", text, re.M
    )

    shutil.move("project", "moved")
    before = {path: path.stat().st_mtime_ns for path in Path().rglob("*")}
    assert "identical" in fx("verify", os.path.abspath("moved/out/a.fxhash"), cwd="/").stderr
    assert {path: path.stat().st_mtime_ns for path in Path().rglob("*")} == before


def test_an_edited_preset_is_caught_and_named():
    write("scene.yaml", "layers: [{effect: radar, color: '#20c080'}]")
    fx("scene.yaml", *SMALL, "a.fxhash")
    stored = Path("a.fxhash").read_bytes()
    write("scene.yaml", "layers: [{effect: radar, color: '#20c081'}]")
    message = fx("verify", "a.fxhash", "--quiet", "--save-frames=seen", status=3).stderr
    assert "8 of 8 frames differ, first frame 0" in message
    assert re.search(r"levels RMS, as if \d+ of its 14400 pixels had changed by \d+ level", message)
    assert "layer 1 color was #20c080, and is now #20c081" in message
    assert "file scene.yaml has changed" in message
    assert (decode("seen/a.fxhash-0002.png") == frames("scene.yaml", "--fps=2")[2]).all()
    assert Path("a.fxhash").read_bytes() == stored

    assert "updated" in fx("verify", "--update", "a.fxhash").stderr
    assert "identical" in fx("verify", "a.fxhash").stderr


@pytest.mark.parametrize("change", ["--duration=3", "--size=160x92", "--color=red"])
def test_a_render_checks_against_an_existing_manifest(change):
    fx("radar", *SMALL, "a.fxhash")
    stored = Path("a.fxhash").read_bytes()
    assert "identical" in fx("radar", *SMALL, "a.fxhash").stderr
    assert "differs" in fx("radar", *SMALL, change, "--force", "a.fxhash", "a.gif", status=3).stderr
    assert Path("a.fxhash").read_bytes() == stored and os.path.exists("a.gif")
    fx("radar", *SMALL, change, "--update", "a.fxhash")
    assert Path("a.fxhash").read_bytes() != stored


def test_rounding_passes_only_on_another_renderer_and_not_with_exact():
    fx("route-map", "--size=320x180", "--fps=0.5", "a.fxhash")
    assert "only by rounding" in fx("verify", "a.fxhash", env=SOFTPIPE).stderr
    message = fx("verify", "--exact", "a.fxhash", status=3, env=SOFTPIPE).stderr
    assert "likely cause: renderer was" in message

    write("scope.glsl", SCOPE)
    fx("scope.glsl", "--size=360p", "--fps=1", "b.fxhash")
    write("scope.glsl", SCOPE.replace("40, 200", "40.01, 200"))
    assert "equivalent" in fx("verify", "b.fxhash", env=SOFTPIPE).stderr
    fx("verify", "b.fxhash", status=3)


SCOPE = """//! effect "Rings and a turning dot"
#include <shapes.glsl>
uniform Motion period; //! default=4 "Turn"
const vec3 COLOR = vec3(40, 200, 120);
const float SHIFT = 0.0, THIN_RING = 0.3, START = 0.0, SEED = 1.0;
vec4 draw(vec2 p) {
    p.x -= SHIFT * pixel;
    float angle = TAU * (period.phase + START / 120.0);
    float cover = fill(length(p - 0.7 * vec2(cos(angle), sin(angle))) - 0.03);
    cover += fill(length(p - 0.1 * vec2(SEED, 2.0)) - 0.01) + stroke(length(p) - 0.9, 0.01);
    cover += THIN_RING * stroke(length(p) - 0.4, 0.002) + 0.1 * saturate(1.0 - length(p));
    cover += 0.01 * fract(900.0 * sin(90.0 * p.x * p.y)); // which drivers round apart
    return vec4(COLOR / 255.0, 1.0) * cover;
}
"""


@pytest.mark.unsanitized
def test_the_signature_alone_catches_small_changes_on_another_renderer():
    write("scope.glsl", SCOPE)
    fx("scope.glsl", "--size=360p", "--fps=1", "a.fxhash")
    write("scope.glsl", SCOPE + "// Only a comment.")
    assert "4 of 4 frames differ only by rounding" in fx("verify", "a.fxhash", env=SOFTPIPE).stderr
    changes = [("40, 200", "43, 200"), ("SHIFT = 0", "SHIFT = 1"), ("RING = 0.3", "RING = 0.0")]
    for old, new in changes + [("START = 0", "START = 1"), ("SEED = 1", "SEED = 2")]:
        write("scope.glsl", SCOPE.replace(old, new))
        message = fx("verify", "a.fxhash", status=3, env=SOFTPIPE).stderr
        assert "4 of 4 frames differ" in message and "scope.glsl has changed" in message, new


DAMAGE = {
    "empty": (lambda text: "", "1: the manifest is empty"),
    "newer": (lambda text: text.replace("fxhash 1", "fxhash 3"), "1: .*newer version"),
    "other": (lambda text: "hello\n", "1: this is not a manifest"),
    "cut at a line": (lambda text: text[: text.index("\n5 ") + 1], r"\d+: .*truncated"),
    "cut in a line": (lambda text: text[:-60], r"\d+: .*cut short"),
    "frame dropped": (lambda text: re.sub(r"\n3 .*", "", text), r"\d+: a frame is missing"),
    "hash edited": (lambda text: re.sub(r"\n3 \w{8}", "\n3 " + "0" * 8, text), r"\d+: .*edited"),
    "renderer edited": (lambda text: text.replace("llvmpipe", "other"), r"\d+: .*edited"),
    "added to": (lambda text: text + text, r"\d+: there is text after"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_manifest_never_passes(damage):
    change, pattern = DAMAGE[damage]
    write("a.fxhash", change((GOLDEN / "radar.fxhash").read_text()))
    assert re.search("a.fxhash:" + pattern, refused("verify", "a.fxhash"))
    assert re.search("a.fxhash:" + pattern, refused("radar", "a.fxhash", "a.mp4"))


def test_a_checkout_with_crlf_verifies():
    write("a.fxhash", "\ufeff" + (GOLDEN / "radar.fxhash").read_text().replace("\n", "\r\n"))
    assert re.search("identical|equivalent", fx("verify", "a.fxhash").stderr)


def test_one_bad_manifest_does_not_stop_the_rest():
    assert "radar.fxhash: " in fx("verify", "gone.fxhash", GOLDEN / "radar.fxhash", status=2).stderr
