"""What the files say about themselves is true, and limits leave motion as it was."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support import PROGRAM, built_ins, decode, fx, fx_json, probe, refused, write

GRAIN = """void mainImage(out vec4 o, vec2 p) {
    uvec3 h = (uvec3(p, iFrame) + 7u) * 747796405u; h ^= h.yzx >> 13u; h *= h.zxy | 1u;
    o = vec4(vec3((h ^ h >> 15u) * 2891336453u >> 24u) / 255.0, 1); }"""
# Megabits a second at each level.
MOST_RATES = {
    "h264": {13: 0.96, 20: 2.5, 21: 5, 22: 5, 30: 12.5, 31: 17.5, 32: 25, 40: 25, 41: 62.5},
    "hevc": {60: 1.5, 63: 3, 90: 6, 93: 10, 120: 12, 123: 20, 150: 25, 153: 40, 156: 60},
}


def headers(path, field):
    command = ["ffmpeg", "-i", path, *"-c copy -bsf:v trace_headers -f null -".split()]
    log = subprocess.run(command, capture_output=True, text=True).stderr
    return [int(value) for value in re.findall(rf" {field} +[01]+ = (\d+)", log)]


@pytest.mark.parametrize("path, codec", [("o.mp4", "h264"), ("o.mkv", "h264"), ("o.mp4", "hevc")])
@pytest.mark.sanitize_only("o.mp4-hevc")
def test_the_level_covers_the_bit_rate(path, codec):
    shape = ["--size=320x180", "--duration=0.4", "--codec", codec, path]
    fx(write("grain.glsl", GRAIN), "--loop=none", *shape)
    stream = probe(path)
    assert 4 < int(stream["format"]["bit_rate"]) / 1e6 <= MOST_RATES[codec][stream["level"]]
    assert set(headers(path, "level_idc" if codec == "h264" else "general_level_idc")) == {
        stream["level"]
    }
    if path == "o.mp4":
        data = Path(path).read_bytes()
        record, offset = (b"avcC", 3) if codec == "h264" else (b"hvcC", 12)
        assert data[data.index(record) + 4 + offset] == stream["level"]
    assert len(decode(path)) == 12

    fx("blink", *shape)
    assert probe(path)["level"] == min(MOST_RATES[codec])


def test_a_limit_on_the_bit_rate():
    args = ["--loop=none", "--size=320x180", "--duration=0.4", "--max-bitrate=2M", "o.mp4"]
    fx(write("grain.glsl", GRAIN), *args)
    assert 1e6 < int(probe("o.mp4")["format"]["bit_rate"]) <= 2e6


def test_powerpoint_gets_no_video_that_windows_finds_too_small():
    done = fx(
        "progress", "--preset=powerpoint", "--size=600x40", "--duration=0.2", "o.mp4", "o.gif"
    )
    assert "scaled up" in done.stderr
    assert decode("o.mp4").shape[1:3] == (48, 720) and decode("o.gif").shape[1:3] == (40, 600)
    assert "48x48" in refused("progress", "--preset=powerpoint", "--size=3000x20", "o.mp4")


def test_apng_delays_are_whole_milliseconds():
    fx("radar", "--size=32x32", "o.apng")
    delays = [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open("o.apng"))]
    assert sum(int(delay + 1e-6) for delay in delays) == 4000


@pytest.mark.parametrize(
    "args", ["--fps=1 --duration=1 --repeat=5", "--fps=1 --duration=21 --period=21 --repeat=2"]
)
def test_neighbouring_key_frames_are_numbered_apart(args):
    fx("radar", "--size=32x32", *args.split(), "o.mp4")
    slices = [kind for kind in headers("o.mp4", "nal_unit_type") if kind in (1, 5)]
    ids = iter(headers("o.mp4", "idr_pic_id"))
    numbers = [next(ids) if kind == 5 else None for kind in slices]
    assert len(numbers) in (5, 42)
    assert all(a is None or a != b for a, b in zip(numbers, numbers[1:]))


def test_files_for_editors():
    fx("radar", "--size=64x48", "--duration=0.2", "o.mov", "o.mkv", "o.png")
    for path in ("o.mov", "o.mkv"):
        command = "ffprobe -v error -show_frames -of json".split()
        listed = json.loads(subprocess.check_output([*command, path]))["frames"]
        assert [frame["key_frame"] for frame in listed] == [1] * 6
    assert probe("o.mov")["color_transfer"] == "iec61966-2-1"
    data = Path("o.mov").read_bytes()
    assert {data[found.end() + 15] for found in re.finditer(b"icpf", data)} == {13}
    assert Image.open("o.png").info["aspect"] == (1, 1)


@pytest.mark.unsanitized
def test_an_option_that_the_encoder_does_not_take_is_reported():
    env = {"LD_PRELOAD": str(PROGRAM.with_name("libfaults.so")), "FX_STRANGE_OPTION": "sparkle"}
    message = fx("radar", "--size=64x48", "--duration=0.2", "o.mp4", "o.webp", env=env).stderr
    assert message.count("has no option 'sparkle'") == 2


@pytest.mark.unsanitized
@pytest.mark.parametrize("quality", ["draft", "normal", "best"])
def test_every_option_of_ours_is_taken(quality):
    args = ["radar", "--size=64x64", "--duration=0.1", "--quality", quality]
    message = fx(*args, *(f"o.{name}" for name in "mp4 webm mov mkv gif webp apng".split())).stderr
    for codec in ("hevc", "av1"):
        message += fx(*args, "--codec", codec, "o.mp4").stderr
    assert "has no option" not in message


STRIPES = """//! effect "Stripes that march to the right"
uniform Motion period; //! default=0.5 beats=count "One cycle"
uniform int count; //! default=1 range=1..8 "Stripes that pass in a cycle"
vec4 draw(vec2 p) {
    return vec4(0.5 + 0.5 * cos(6.2831853 * (p.x / extent.x - float(count) * period.phase)));
}"""


def stripes_a_second(path):
    """How fast they seem to move, to an eye that takes the shortest way from frame to frame."""
    rows = decode(path)[:, 10, :, 0]
    waves = np.fft.fft(rows)[:, 2]
    steps = -np.angle(np.roll(waves, -1) / waves) / (2 * np.pi)
    assert (steps > 0.01).all()
    return steps.sum() / float(probe(path)["format"]["duration"])


@pytest.mark.parametrize(
    "args, speed",
    [
        ("--max-frames=8", 2),
        ("--max-frames=12", 2),
        ("--max-frames=30 --count=3", 6),
        ("--period=0.1 --max-size=3k", 10),
        ("--period=0.1 --duration=2 --max-size=60k", 10),
        ("--count=4 --duration=2 --max-size=60k", 8),
    ],
)
def test_a_limit_keeps_the_speed_and_direction_of_a_motion(args, speed):
    fx(write("stripes.glsl", STRIPES), "--size=320x180", *args.split(), "o.gif")
    assert stripes_a_second("o.gif") == pytest.approx(speed, rel=0.01)


@pytest.mark.parametrize("limit", ["--max-fps=2", "--max-fps=3", "--max-frames=2"])
def test_a_limit_that_leaves_no_motion_is_refused(limit):
    assert "stand still or run backwards" in refused("dash-rect", limit, "o.gif")


@pytest.mark.unsanitized
def test_a_rate_that_was_chosen_gets_a_note():
    assert "use --fps 6 or more" in fx("dash-rect", "--size=32x32", "--fps=3", "o.mp4").stderr
    assert "too fast" not in fx("dash-rect", "--size=32x32", "--fps=5", "o.mp4").stderr
    assert "too fast" not in fx("dash-rect", "--size=32x32", "--fps=3", "o.png").stderr


@pytest.mark.unsanitized
@pytest.mark.parametrize("effect", built_ins("effect"))
def test_no_built_in_stands_still_without_a_note(effect):
    names = [each["name"] for each in fx_json("info", effect)["parameters"]]
    count = ["--count=3"] if effect in ("ping", "alert", "border-light") else []
    assert not count or "count" in names
    done = fx(effect, *count, "--size=96x54", "--duration=4", "--period=4", "--fps=0.75", "o.apng")
    clip = decode("o.apng")
    assert "too fast" in done.stderr or np.abs(clip[1] - clip[0]).max() > 8


@pytest.mark.unsanitized
def test_a_budget_does_not_spend_all_the_fidelity_to_keep_the_rate():
    args = ["noise-radar", "--size=480x270", "--duration=2", "o.gif"]
    fx(*args)
    budget = Path("o.gif").stat().st_size // 3
    message = fx(*args, f"--max-size={budget}").stderr
    assert int(re.search(r"lowered (\d+)%", message)[1]) <= 75 and len(decode("o.gif")) <= 45


@pytest.mark.parametrize("flag", ["--codec=hevc", "--matte=white", "--repeat=2", "--max-fps=5"])
def test_an_option_that_changes_nothing_gets_a_note(flag):
    name = flag.split("=")[0]
    assert f"{name} changes nothing" in fx("blink", "--size=32x32", flag, "o.png").stderr


@pytest.mark.parametrize("size", ["1x1", "2x9", "17x15", "8192x1", "1x8192", "8191x3"])
@pytest.mark.parametrize("background", ["navy", "transparent"])
def test_sizes_at_the_boundaries(size, background):
    names = ["webm", "mov", "mkv", "gif", "webp", "apng"] + ["mp4"] * (background == "navy")
    args = ["--size", size, "--duration=0.1", "--background", background, "--matte=white"]
    fx("gradient", *args, "o.fxhash", "o.rgba", *(f"o.{name}" for name in names))
    assert decode("o.apng").astype(np.uint8).tobytes() == Path("o.rgba").read_bytes()
    assert [len(decode(f"o.{name}")) for name in names] == [3] * len(names)
