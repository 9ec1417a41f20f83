"""Input past a limit is refused at little cost, and input just under it works."""

import os
import resource
import socket
import struct
import zlib

import pytest
from support import fx, peak_megabytes, photo, probe, refused, still, write

pytestmark = pytest.mark.unsanitized  # the sanitizers need far more address space


def cheaply_refused(*args):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (1, 1))

    return refused(*args, preexec_fn=cap)


@pytest.mark.parametrize(
    "flag, words",
    [
        ("--size=8193x10", "8192"),
        ("--size=99999999999999999999x1", "8192"),
        ("--box=0,0,9000,10", "8192"),
        ("--duration=7200.1", "216000"),
        ("--repeat=1801", "216000"),
        ("--fps=1001", "1000"),
        ("--supersample=9", "1 to 8"),
    ],
)
def test_flags_past_a_limit(flag, words):
    assert words in cheaply_refused("radar", flag, "o.mp4")


@pytest.mark.parametrize("value", ["nan", "inf", "-inf", "-7", "1e999", "99999999999999999999", ""])
def test_numbers_that_are_not_usable(value):
    names = "duration fps size time period seed opacity afterglow repeat max-size box at".split()
    for name in names:
        assert f"--{name}: " in cheaply_refused("radar", f"--{name}={value}", "o.mp4")


def layers(count):
    return "layers:\n" + "- {effect: blink, box: [900, 500, 99, 99]}\n" * count


def png_of_size(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    pixels = zlib.compress(bytes((width + 7) // 8 + 1) * height)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(25)
)
MERGES = "a0: &a0 {x: 1}\n" + "".join(
    f"a{i + 1}: &a{i + 1} {{<<: [*a{i}, *a{i}, *a{i}, *a{i}]}}\n" for i in range(25)
)
PAST = {
    "layers": ("a.yaml", layers(257), "256 layers"),
    "preset bytes": ("a.yaml", layers(1) + "#" * 2**20, "1 MiB"),
    "shader bytes": ("a.glsl", "/" * (2**20 + 1), "1 MiB"),
    "nesting": ("a.yaml", "a: " + "[" * 500000, "32 levels"),
    "aliases": ("a.yaml", BOMB, "limit of 4 MiB"),
    "merges": ("a.yaml", MERGES, "limit of 4 MiB"),
    "text": ("a.yaml", f"layers: [text: {'a' * 4097}]", "4096 bytes"),
}


@pytest.mark.parametrize("what", PAST)
def test_files_past_a_limit(what):
    name, text, words = PAST[what]
    assert words in cheaply_refused(write(name, text), "o.mp4")


@pytest.mark.parametrize("side", [10001, 30000])
def test_an_image_past_the_limit(side):
    write("a.png", png_of_size(side, 10000))
    assert "100 megapixels" in cheaply_refused("radar", "--image=a.png", "o.mp4")


def test_presets_and_includes_nest_32_deep_and_no_more():
    for depth in range(34):
        write(f"{depth}.yaml", f"preset: {depth - 1}.yaml" if depth else "background: red")
        write(
            f"{depth}.glsl",
            f'#include "{depth - 1}.glsl"' if depth else "vec4 draw(vec2 p) {return vec4(1);}",
        )
    assert tuple(still("blink", "--preset=31.yaml")[0, 0]) == (255, 0, 0, 255)
    assert "32 levels" in cheaply_refused("blink", "--preset=32.yaml", "o.mp4")
    effect = '//! effect "Deep"\n#include "%d.glsl"'
    assert still(write("a.glsl", effect % 31)).min() == 255
    assert "32 levels" in cheaply_refused(write("a.glsl", effect % 32), "o.mp4")


def test_presets_that_double_at_every_level():
    for depth in range(30):
        write(
            f"{depth}.yaml", f"preset: [{depth - 1}.yaml, {depth - 1}.yaml]" if depth else "fps: 1"
        )
    assert "256 presets" in cheaply_refused("blink", "--preset=29.yaml", "o.mp4")


def test_ten_thousand_jobs_and_no_more():
    job = "jobs: [{source: radar, output: '{seed}-{fps}.gif', matrix: {seed: %s, fps: %s}}]"
    write("deck.yaml", job % (list(range(100)), list(range(1, 101))))
    assert len(fx("batch", "deck.yaml", "--dry-run").stdout.splitlines()) == 10000
    write("deck.yaml", job % (list(range(101)), list(range(1, 101))))
    assert "10000 jobs" in cheaply_refused("batch", "deck.yaml")


def test_just_under_the_limits():
    assert still(write("a.yaml", layers(256).ljust(2**20, "#")))[45, 79, :3].max() > 200
    assert still("radar", size=(8192, 16)).shape == (16, 8192, 4)
    fx("blink", "--size=16x16", "--duration=7200", "o.mp4", "o.fxhash")
    assert probe("o.mp4")["nb_read_frames"] == "216000"
    write("a.png", png_of_size(10000, 10000))
    assert tuple(still("blink", "--image=a.png", size=(90, 90))[0, 0]) == (0, 0, 0, 255)


@pytest.mark.parametrize("name", ["mp4", "webm", "gif", "webp", "apng", "fxhash"])
def test_memory_is_flat_in_duration(name):
    args = ["radar", "--size=320x180", "--update", f"o.{name}"]
    short, long = (peak_megabytes(*args, f"--duration={s}", f"--period={s}") for s in (2, 20))
    assert long < short + 12  # the extra frames would be 124 MB


@pytest.mark.parametrize("output", ["png", "fxhash"])
def test_memory_is_flat_in_jobs(output):
    def peak(count):
        jobs = [f"{{source: noise-radar, seed: {n}, output: {n}.{output}}}" for n in range(count)]
        write("deck.yaml", f"jobs: [{', '.join(jobs)}]")
        size = "--size=320x180" if output == "png" else "--size=640x360"  # large enough to bake
        return peak_megabytes("batch", "deck.yaml", size, "--duration=1", "--rebuild", "--jobs=1")

    assert peak(150 if output == "png" else 30) < 1.25 * peak(10)


def test_many_layers_of_one_effect_share_their_memory():
    def peak(count):
        ends = [f"from: [{n * 19}, 1000], to: [{1900 - n * 17}, {n * 9}]" for n in range(count)]
        write("a.yaml", "layers:\n" + "".join(f"- {{effect: fly-line, {e}}}\n" for e in ends))
        return peak_megabytes("a.yaml", "--duration=0.2", f"{count}.fxhash")

    assert peak(100) < peak(1) + 150


def test_a_file_cannot_make_fxrender_open_an_address_or_a_file_outside_its_folder():
    photo().save("secret.png")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = "http://127.0.0.1:%d/a.png" % server.getsockname()[1]
        for key in ("image", "shader"):
            write("a.yaml", f"layers: [{key}: '{url}']")
            assert "No such file" in refused("a.yaml", "o.png")
        links = [url, "../secret.png", "link.png", f"file://{os.path.abspath('secret.png')}"]
        images = "".join(f'<image href="{link}" width="16" height="9"/>' for link in links)
        write("in/a.svg", f'<svg viewBox="0 0 16 9">{images}</svg>')
        os.symlink("../secret.png", "in/link.png")
        picture = still("blink", "--opacity=0", "--image=in/a.svg")
        assert (picture == picture[0, 0]).all()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
