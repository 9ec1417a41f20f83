"""A transparent file, laid on a colour, must match the opaque render on that colour."""

import numpy as np
import pytest
from support import (
    decode,
    decode_with_ffmpeg,
    decode_with_pillow,
    frames,
    fx,
    laid_on,
    psnr,
    refused,
    write,
)

CLEAR = ["--background", "transparent"]
SIZE = (320, 180)
COLORS = {"white": (255, 255, 255), "black": (0, 0, 0)}


@pytest.mark.parametrize("source", ["alert", "radar"])
@pytest.mark.sanitize_only("alert")
def test_laid_on_white_or_black(source):
    args = [source, "--fps=3", "--duration=2", "--color=#19c98a", "--accent=white"]
    least = {"webm": 36, "webp": 36, "mov": 45, "mkv": 55, "apng": 55, "png": 55}
    fx(*args, *CLEAR, "--size=320x180", "--repeat=2", *(f"o.{name}" for name in least))
    opaque = {name: frames(*args, "--repeat=2", "--background", name, size=SIZE) for name in COLORS}
    for name, decibels in least.items():
        clip = decode(f"o.{name}")
        # No veil over the corners. Newer libvpx leaves one level in its first block.
        assert clip[:, 0, 0, 3].max() <= (name == "webm") and not clip[:, -1, -1, 3].any(), name
        for color, rgb in COLORS.items():
            assert psnr(laid_on(clip, rgb), opaque[color][: len(clip)]) > decibels, (name, color)


@pytest.mark.parametrize("name", ["webm", "webp", "mov"])
@pytest.mark.parametrize("color", ["white", "black", "e03060"])
@pytest.mark.sanitize_only("black-webp")
def test_no_fringe(name, color):
    """On its own colour a shape must vanish, edges and all."""
    args = ["dash-ring", "--color", color, "--accent", color, "--fps=2", "--size=320x180"]
    fx(*args, *CLEAR, f"o.{name}")
    rgb = COLORS.get(color) or tuple(bytes.fromhex(color))
    assert np.abs(laid_on(decode(f"o.{name}"), rgb) - rgb).max() <= 4


def test_a_half_clear_background():
    assert tuple(frames("blink", "--fps=1", "--background=#20408080")[0, 0, 0]) == (
        32,
        64,
        128,
        128,
    )


def test_formats_without_alpha_are_refused():
    assert ".webm" in refused("radar", *CLEAR, "o.mp4")
    assert "ProRes" in refused("radar", *CLEAR, "--codec=h264", "o.mov")
    assert "--matte white" in refused("radar", *CLEAR, "o.gif")


def check_gif(*args, matte=(255, 255, 255)):
    """Both decoders must show each frame's own pixels, and nothing left from another."""
    fx(*args, *CLEAR, "--size=160x90", "o.gif")
    wanted = frames(*args, *CLEAR)
    for found in (decode_with_pillow("o.gif"), decode_with_ffmpeg("o.gif")):
        assert ((found[..., 3] == 255) == (wanted[..., 3] > 2)).all()
        assert psnr(laid_on(found, matte), laid_on(wanted, matte)) > 42


def test_gif_edges_are_blended_into_the_matte():
    check_gif("alert", "--fps=5", "--matte=204060", matte=(32, 64, 96))


@pytest.mark.unsanitized
def test_a_theme_supplies_the_matte():
    theme = frames("blink", "--preset=light", "--fps=1")[0, 0, 0, :3]
    check_gif("ping", "--fps=5", "--preset=light", matte=theme)


# One picture for each way in which libavcodec's GIF encoder writes wrong pixels.
TRAPS = {
    "a visible colour equal to the clear one": "return p.x > float(step) - 1.5 ? vec4(1) : "
    "p.y > 0.0 ? vec4(0, 0, 0, 1) : vec4(0);",
    "colours A, B, A": "return p.x > 0.0 ? vec4(0) : "
    "step == 1 ? vec4(0, 0.5 + 0.4 * p.y, 1, 1) : vec4(1, 0, 0.5 + 0.4 * p.y, 1);",
    "a small shape that moves": "return length(p - vec2(step - 1, 0.3)) < 0.3 ? "
    "vec4(0, 1, 0, 1) : vec4(0);",
    "an opaque frame and then clear ones": "return step == 0 || (step == 1 && p.y > 0.5) ? "
    "vec4(1, 0, 0, 1) : vec4(0);",
}


@pytest.mark.parametrize("trap", TRAPS)
@pytest.mark.unsanitized
def test_gif_traps(trap):
    write(
        "trap.glsl",
        '//! effect "Trap"\nuniform Motion period; //! default=3 "Cycle"\n'
        f"vec4 draw(vec2 p) {{ int step = int(3.0 * fract(period.phase) + 0.5); {TRAPS[trap]} }}",
    )
    check_gif("trap.glsl", "--fps=1", "--duration=3", "--repeat=2", "--matte=white")
