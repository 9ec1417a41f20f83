"""What is in the files: frames, timing, colour and tags."""

import os
import re
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support import (
    PROGRAM,
    as_frames,
    built_ins,
    decode,
    frames,
    fx,
    photo,
    probe,
    psnr,
    refused,
    still,
    write,
)

LOOPS = ["mp4", "webm", "mov", "mkv", "gif", "webp", "apng"]


def render(*args, size=(160, 90), formats=LOOPS):
    """Writes out.FORMAT for each format, and returns the frames that they were made from."""
    fx(*args, "--size", "%dx%d" % size, "out.rgba", *(f"out.{name}" for name in formats))
    return as_frames(Path("out.rgba").read_bytes(), *size)


def gif_delays(path):
    listing = subprocess.check_output(["gifsicle", "-I", path], text=True)
    assert "loop forever" in listing
    return [round(float(delay) * 100) for delay in re.findall(r"delay ([\d.]+)s", listing)]


def pillow_seconds(path):
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        delays = [
            (frame.load(), frame.info["duration"])[1] for frame in ImageSequence.Iterator(image)
        ]
    return len(delays), sum(delays) / 1000


@pytest.mark.parametrize(
    "source, duration, fps, repeat",
    [
        ("radar", "0.04", "25", 1),
        ("radar", "2.7", "30", 1),
        ("radar", "1", "29.97", 3),
        ("blink", "4", "30000/1001", 1),
        ("blink", "3", "24", 2),
    ],
)
@pytest.mark.sanitize_only("radar-0.04-25-1", "blink-3-24-2")
def test_frame_count_and_duration(source, duration, fps, repeat):
    render(source, "--duration", duration, "--fps", fps, "--repeat", repeat, size=(64, 48))
    count = round(Fraction(duration) * Fraction(fps)) * repeat
    seconds = float(count / Fraction(fps))
    assert os.path.getsize("out.rgba") == count * 64 * 48 * 4
    for name, slack in (("mp4", 1e-6), ("mov", 1e-6), ("webm", 1e-3), ("mkv", 1e-3)):
        stream = probe(f"out.{name}")
        assert (stream["width"], stream["height"], int(stream["nb_read_frames"])) == (64, 48, count)
        assert float(stream.get("duration") or stream["format"]["duration"]) == pytest.approx(
            seconds, abs=slack
        )
        assert float(stream["start_time"]) == 0
    delays = gif_delays("out.gif")
    assert (len(delays), sum(delays)) == (count, round(seconds * 100))
    assert max(delays) - min(delays) <= 1
    for name in ("webp", "apng"):
        assert pillow_seconds(f"out.{name}") == (count, pytest.approx(seconds, abs=1e-3))


@pytest.mark.parametrize("quality", ["draft", "normal", "best"])
def test_video_tags(quality):
    render("radar", "--duration", 0.3, "--quality", quality, formats=["mp4", "webm"])
    for name, codec in (("mp4", "h264"), ("webm", "vp9")):
        stream = probe(f"out.{name}")
        keys = "codec_name pix_fmt color_range color_space color_primaries color_transfer".split()
        assert [
            stream[key] for key in keys
        ] == f"{codec} yuv420p tv bt709 bt709 iec61966-2-1".split()
    assert probe("out.mp4")["profile"] == "High"
    data = Path("out.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.unsanitized
@pytest.mark.parametrize("options", ["--size 4k", "--size 4k --quality best", "--fps 60"])
def test_mp4_keeps_within_the_windows_decoders_level(options):
    fx("blink", "--duration", 0.1, *options.split(), "out.mp4")
    assert probe("out.mp4")["level"] <= 51


@pytest.mark.parametrize("color", ["07101f", "ffffff", "e02040", "10c060", "2030f0"])
@pytest.mark.unsanitized
def test_a_flat_colour_comes_back_and_the_picture_is_upright(color):
    render("blink", "--background", color, "--color=808080", "--box=0,0,48,48", "--duration=0.2")
    for name in LOOPS:
        first = decode(f"out.{name}")[0, ..., :3]
        assert np.abs(first[70, 120] - list(bytes.fromhex(color))).max() <= 3, name
        assert np.abs(first[24, 24] - first[70, 120]).max() > 60, name


@pytest.mark.parametrize("source", ["radar", "alert", "dash-rect"])
@pytest.mark.unsanitized
def test_fidelity(source):
    wanted = render(source, "--duration", 1, "--fps", 10, size=(640, 360))
    for name in ("mp4", "webm", "webp", "mov", "gif"):
        assert psnr(decode(f"out.{name}"), wanted) >= 38, name
    for name in ("mkv", "apng"):
        assert (decode(f"out.{name}") == wanted).all(), name


@pytest.mark.unsanitized
def test_quality_levels_are_in_order():
    scores = []
    for quality in ("draft", "normal", "best"):
        names = ["mp4", "webm", "gif", "webp"]
        wanted = render("radar", "--fps=5", "--quality", quality, size=(320, 180), formats=names)
        scores.append([psnr(decode(f"out.{name}"), wanted) for name in names])
    assert (np.diff(scores, axis=0) > 0).all()


@pytest.mark.unsanitized
def test_an_odd_size_is_padded_with_its_edge():
    done = fx("radar", "--size=101x75", "--duration=0.1", "--background=c04020", "o.mp4", "o.webm")
    assert "o.mp4: 102x76" in done.stderr and "padded from 101x75" in done.stderr
    assert np.abs(decode("o.mp4")[:, -1, -1, :3] - (192, 64, 32)).max() <= 3
    assert decode("o.webm").shape[1:3] == (75, 101)


def test_one_pixel():
    render("radar", "--duration", 0.1, size=(1, 1))
    assert [len(decode(f"out.{name}")) for name in LOOPS] == [3] * len(LOOPS)


@pytest.mark.parametrize(
    "name, codec",
    [("mp4", "hevc"), ("mp4", "av1"), ("mp4", "vp9"), ("webm", "av1"), ("mov", "h264")]
    + [("mov", "hevc"), ("mkv", "h264"), ("mkv", "hevc"), ("mkv", "prores")],
)
def test_codecs(name, codec):
    args = ["blink", "--duration=1", "--fps=8", "--repeat=2", "--codec", codec]
    wanted = render(*args, formats=[name])
    stream = probe(f"out.{name}")
    assert (stream["codec_name"], stream["color_space"]) == (codec, "bt709")
    assert float(stream["format"]["duration"]) == 2
    assert psnr(decode(f"out.{name}"), wanted) >= 38


def test_a_codec_must_suit_its_container():
    assert "use one of: vp9 av1" in refused("radar", "--codec", "h264", "o.webm")


@pytest.mark.unsanitized
def test_repeats_hold_the_same_frames():
    render("radar", "--duration=1", "--fps=12", "--repeat=3")
    for name in LOOPS:
        first, second, third = np.split(decode(f"out.{name}"), 3)
        assert (first == second).all() and (first == third).all(), name


@pytest.mark.threads
def test_a_cycle_that_is_encoded_once_fills_the_whole_loop():
    wanted = render("ripple", size=(96, 54))
    assert (decode("out.mkv") == wanted).all() and (decode("out.apng") == wanted).all()


def test_a_gif_above_50_fps_gets_its_own_pass():
    done = fx("radar", "--fps=60", "--duration=1", "--size=160x90", "o.gif", "o.mp4")
    assert "rendered at 50 fps" in done.stderr
    assert gif_delays("o.gif") == [2] * 50 and probe("o.mp4")["nb_read_frames"] == "60"
    assert psnr(decode("o.gif"), frames("radar", "--fps=50", "--duration=1")) > 42


@pytest.mark.parametrize("name", ["mp4", "webm"])
@pytest.mark.unsanitized
def test_still_pixels_do_not_pop_at_the_seam(name):
    photo(640, 360).save("photo.png")
    args = ["radar", "--image=photo.png", "--box=40,40,280,280", "--duration=2"]
    wanted = render(*args, size=(640, 360), formats=[name])
    found = decode(f"out.{name}")[..., :3].astype(float)
    unchanged = (wanted == wanted[0]).all(axis=(0, 3))
    assert np.sqrt(np.mean((found[0] - found[-1])[unchanged] ** 2)) <= 1


def test_numbered_frames():
    done = fx("radar", "--fps=1", "--size=160x90", "frames/%04d.png")
    assert "4 frames" in done.stderr
    assert sorted(os.listdir("frames")) == ["0000.png", "0001.png", "0002.png", "0003.png"]
    assert (decode("frames/0002.png") == frames("radar", "--fps=1")[2]).all()
    assert "0002.png and any after" in fx("radar", "--fps=.5", "frames/%04d.png").stderr


@pytest.mark.parametrize("name", [*LOOPS, "png"])
@pytest.mark.unsanitized
def test_standard_output_gets_the_same_bytes_as_a_file(name):
    args = ["radar", "--size=64x48", "--duration=0.2"]
    fx(*args, f"o.{name}")
    assert fx(*args, "--format", name, "-").stdout == Path(f"o.{name}").read_bytes()


@pytest.mark.unsanitized
@pytest.mark.parametrize("effect", built_ins("effect"))
def test_the_exported_shader_gives_the_same_frames_in_a_plain_gl_loop(effect):
    """The plain loop has no tiles, no kept field, and draws every cycle."""
    args = [effect, "--duration=4", "--fps=2", "--color=orange", "--background=203040"]
    wanted = render(*args, size=(192, 108), formats=["glsl"])
    data = subprocess.check_output([PROGRAM.with_name("baseline"), "out.glsl", "192x108", "2", "8"])
    assert np.abs(as_frames(data, 192, 108) - wanted).max() <= 1


@pytest.mark.unsanitized
def test_baked_parameters_give_the_same_picture():
    args = ["noise-radar", "--box=30,10,100,70", "--opacity=0.8", "--rotation=20"]
    baked = frames(*args, "--fps=250", "--duration=2", "--period=2")[0]
    assert np.abs(baked - still(*args, "--duration=2", "--period=2")).max() <= 1


def test_documents_hold_one_effect():
    write("scene.yaml", "layers: [{effect: radar}, {effect: ping}]")
    assert ".webm" in refused("scene.yaml", "o.html")
    assert "single effect" in refused("scene.yaml", "o.glsl")


@pytest.mark.unsanitized
@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_grain_does_not_jump_when_the_loop_wraps(name):
    """The scan wipes the photo's grain, which must come back as the first frame has it."""
    photo(480, 272).save("photo.png")
    scene = ["scan-line", "--image=photo.png", "--duration=2"]
    fx(*scene, name, "a.rgba")
    drawn, shown = as_frames(Path("a.rgba").read_bytes(), 480, 272), decode(name)
    stands_still = (drawn == np.roll(drawn, 1, axis=0)).all(axis=-1)
    jumps = np.abs(shown - np.roll(shown, 1, axis=0)).max(axis=-1) >= 6
    at_the_wrap, *elsewhere = (jumps & stands_still).sum(axis=(1, 2))
    assert stands_still[0].mean() > 0.5 and at_the_wrap <= max(elsewhere)
