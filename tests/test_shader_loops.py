"""Closing other people's shaders into loops, and finishing them."""

import json
import os
import signal
import subprocess
import time

import numpy as np
import pytest
from support import peak_megabytes, PROGRAM, decode, frames, fx, refused, still, write

pytestmark = pytest.mark.usefixtures("valid_glsl")

SIZE = (16, 8)
TIMING = ["--duration", 4, "--fps", 10]  # 40 frames, of which the last 5 fade


def grey(level):
    return write("a.glsl", f"void mainImage(out vec4 o, vec2 p) {{ o = vec4({level}); }}")


def with_buffer(buffer, image="texelFetch(iChannel0, ivec2(p), 0)"):
    def tab(kind, value):
        code = f"void mainImage(out vec4 o, vec2 p) {{ o = vec4({value}); }}"
        inputs = [{"channel": 0, "type": "buffer", "id": "buffer"}]
        return {"type": kind, "code": code, "inputs": inputs, "outputs": [{"id": kind}]}

    return write("a.json", json.dumps({"renderpass": [tab("image", image), tab("buffer", buffer)]}))


# Each is at level 40 + 2i in frame i.
def ramp():
    return grey("(40.0 + 20.0 * iTime) / 255.0")


def feedback_ramp():
    return with_buffer(
        "iFrame == 0 ? 40.0 / 255.0 : texelFetch(iChannel0, ivec2(p), 0).r + 2. / 255."
    )


def backbuffer_ramp():
    code = """uniform sampler2D backbuffer; uniform vec2 resolution;
        void main() {
            float last = texture2D(backbuffer, gl_FragCoord.xy / resolution).r;
            gl_FragColor = vec4(vec3(max(40.0 / 255.0, last + 2.0 / 255.0)), 1.0);
        }"""
    return write("a.frag", code)


RAMPS = [ramp, feedback_ramp, backbuffer_ramp]


def levels(shader, *args):
    return frames(shader, *TIMING, *args, size=SIZE)[:, 4, 8, 0]


def steps(clip):
    return np.abs(clip - np.roll(clip, 1))


def summary(shader, *args, size="16x8"):
    return fx(shader, *TIMING, *args, "--size", size, "--format=rgba", "-").stderr


@pytest.mark.parametrize("shader", RAMPS)
@pytest.mark.unsanitized
def test_none_runs_on(shader):
    assert list(levels(shader(), "--loop=none")) == list(range(40, 120, 2))
    assert list(levels(shader(), "--loop=none", "--time=1")) == list(range(60, 140, 2))


@pytest.mark.parametrize("shader", RAMPS)
@pytest.mark.unsanitized
def test_bounce_turns_back(shader):
    expected = [40 + 2 * min(i, 40 - i) for i in range(40)]
    assert list(levels(shader(), "--loop=bounce")) == expected
    assert list(levels(shader(), "--loop=bounce", "--phase=0.25")) == list(np.roll(expected, -10))


@pytest.mark.parametrize("shader", RAMPS)
@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.sanitize_only("1-ramp")
def test_a_fade_ends_the_loop_and_spreads_the_jump(shader, start):
    clip = levels(shader(), "--time", start)
    assert list(clip[:35]) == [40 + 20 * start + 2 * i for i in range(35)]
    assert len(clip) == 40 and steps(clip).max() <= 14
    assert list(levels(shader(), "--time", start, "--loop=fade", "--phase=-0.1")) == list(
        np.roll(clip, 4)
    )


def test_a_fade_leads_in_with_motion():
    weights = np.arange(1, 6) / 6
    run_on = 110 + 2 * np.arange(5)
    assert np.abs(levels(ramp())[35:] - (run_on - 80 * weights)).max() <= 1


def test_a_shader_that_breaks_before_time_zero_still_fades_smoothly():
    assert steps(levels(grey("iTime < 0.0 ? 1.0 : 0.2 + 0.05 * iTime"))).max() <= 10


@pytest.mark.parametrize(
    "level", ["0.5 + 0.5 * sin(iTime * 3.14 + p.x)", "fract(iTime / 2.)", "0.3"]
)
@pytest.mark.unsanitized
def test_auto_leaves_a_closed_shader_alone(level):
    assert np.array_equal(levels(grey(level)), levels("a.glsl", "--loop=none"))
    assert "closes by itself" in summary("a.glsl")


@pytest.mark.unsanitized
def test_auto_leaves_closed_feedback_alone():
    kept = "iFrame == 0 ? 0.25 : texelFetch(iChannel0, ivec2(p), 0).r"
    shader = with_buffer(kept, "0.5 + texture(iChannel0, p).r * sin(iTime * 3.14159)")
    assert np.array_equal(levels(shader), levels(shader, "--loop=none"))


@pytest.mark.unsanitized
def test_auto_sees_small_things_and_reversals():
    speck = "length(p - vec2(100.0 + 3.0 * iTime, 100.0)) < 1.6"
    assert "cross-faded" in summary(grey(speck), "--fps=1", size="1280x720")
    assert "cross-faded" in summary(grey("0.5 + 0.5 * sin(iTime * 3.14159265 / 4.0)"))


@pytest.mark.parametrize("shader", RAMPS)
def test_a_still_is_the_shader_at_that_time(shader):
    assert still(shader(), *TIMING, "--time=2.5", size=SIZE)[4, 8, 0] == 90


@pytest.mark.parametrize("mode", ["none", "fade", "bounce"])
@pytest.mark.sanitize_only("bounce")
def test_feedback_gives_the_same_frames_in_any_order(mode):
    once = frames(feedback_ramp(), *TIMING, "--loop", mode, size=SIZE)
    # The GIF samples the whole loop first.
    fx("a.json", *TIMING, "--loop", mode, "--size=16x8", "--repeat=2", "a.gif", "a.rgba")
    assert np.array_equal(np.fromfile("a.rgba", np.uint8), np.tile(once.ravel(), 2))
    assert decode("a.gif")[0, 4, 8, 0] == pytest.approx(40, abs=2)


@pytest.mark.unsanitized
@pytest.mark.parametrize("mode", ["fade", "bounce"])
def test_feedback_needs_no_more_memory_for_longer_and_leaves_no_files(mode):
    def peak(seconds):
        args = [feedback_ramp(), "--size=256x256", f"--loop={mode}", f"--duration={seconds}"]
        return peak_megabytes(*args, "--format=rgba", "-", env={"TMPDIR": "spool"})

    os.mkdir("spool")
    short = peak(1)
    assert peak(20) < short + 25  # half of the frames would be 75
    assert not os.listdir("spool")


def test_limits_of_feedback():
    shader = feedback_ramp()
    assert "216000" in refused(shader, "--time=9000", "--size=8x8", "out.png")
    assert "8192" in refused(shader, "--size=4k", "--supersample=3", "out.png")
    message = refused(shader, "--loop=bounce", "out.mp4", status=1, env={"TMPDIR": "missing"})
    assert "TMPDIR" in message


EDGE = "step(0.25, fract(%s.x)) * step(0.5, fract(%s.y))"


def test_supersampling_moves_coordinates_and_varyings():
    varying = "varying vec2 vUv; void main() { vec2 p = vUv * vec2(16, 8);"
    varying += f"gl_FragColor = vec4(vec3({EDGE % ('p', 'p')}), 1); }}"
    in_buffer = EDGE % (("(p / iResolution.xy * vec2(16, 8))",) * 2)
    for shader in (grey(EDGE % ("p", "p")), write("a.frag", varying), with_buffer(in_buffer)):
        assert np.all(still(shader, "--supersample=4", size=SIZE)[..., 0] == 96)


@pytest.mark.unsanitized
def test_supersampling_keeps_the_picture_in_place():
    shader = grey("p.y / 8.0")
    plain = still(shader, size=SIZE)
    assert np.abs(still(shader, "--supersample=3", size=SIZE) - plain).max() <= 1


@pytest.mark.parametrize("mode", ["none", "bounce"])
def test_motion_blur_averages_the_frames_time(mode):
    flash = "step(0.6, fract(iTime * 10.0 + 0.01))"
    kept = "texelFetch(iChannel0, ivec2(p), 0)"
    for shader in (grey(flash), with_buffer(kept, f"{kept} + {flash}")):
        assert set(levels(shader, "--loop", mode, "--motion-blur=4")) == {64}


def test_interrupt_stops_a_shader_that_never_ends():
    # Within the loop budget, where there is one, a frame still takes minutes.
    code = "void mainImage(out vec4 o, vec2 p) { while (o.x < 2.0) o = sin(o + p.xyxy); }"
    process = subprocess.Popen(
        [PROGRAM, write("a.glsl", code), "--size=4k", "out.mp4"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        time.sleep(1.5)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=10) == -signal.SIGINT
    finally:
        process.kill()
    assert os.listdir() == ["a.glsl"]


WAVE = "0.4 + 0.2 * sin(iTime * 3.14159265 + p.x * 0.3)"
GRAIN = "0.1 * fract(sin(dot(p, vec2(0.129, 0.782)) + iTime) * 43758.5)"


def dot(x):
    return f"float(floor(p) == vec2(floor({x}), 8))"


@pytest.mark.parametrize("size", ["64x32", "400x200"])
@pytest.mark.parametrize(
    "level",
    [
        "0.45 * " + dot("3. + iTime * 8."),
        "0.03 * " + dot("60. - iTime * 10."),
        dot("mod(iTime * 170., 60.)"),  # gone from a pixel well within a frame
        dot("3. + iTime * 40."),  # leaves the frame
        "0.5 + iTime / 255. * 0.7",
        "0.01 * iTime * " + dot("9."),
        f"{WAVE} + 0.1 * " + dot("3. + iTime"),
        f"{GRAIN} + 0.015 * iTime",
        f"{GRAIN} + 0.5 * " + dot("3. + iTime"),
        dot("30. + 9. * sin(iTime * 3.14159265 / 4.)"),  # comes back reversed
    ],
)
@pytest.mark.sanitize_only(
    "*iTime * 40.*-64x32", "0.5 + *-400x200", "0.1 * fract*-64x32", "0.1 * fract*8))-400x200"
)
def test_auto_fades_what_is_small_or_faint(level, size):
    assert "cross-faded" in summary(grey(level), size=size)


@pytest.mark.unsanitized
def test_auto_fades_a_small_thing_in_feedback():
    count = "texelFetch(iChannel0, ivec2(p), 0).r"
    shader = with_buffer(count + " + 0.1", "0.2 * " + dot(count))
    assert "cross-faded" in summary(shader, size="400x200")


@pytest.mark.parametrize("start", [0, 1000])
@pytest.mark.parametrize(
    "level",
    [
        dot("30. + 9. * sin(iTime * 3.14159265)"),  # on a pixel's edge at both ends
        "step(0.0, sin(p.x * 0.37 + p.y * 0.11 + iTime * 3.14))",
        "1. - abs(p.x - 99. - 20. * sin(iTime * 3.14 + p.y))",
        f"{WAVE} + 2. * fract(sin(dot(p, vec2(12.9, 78.2)) + iTime) * 43758.5) / 255.",  # dither
        f"{WAVE} + {GRAIN}",
        "0.5 + 0.4 * sin(float(iFrame) * 0.314 + p.x)",
    ],
)
@pytest.mark.unsanitized
def test_auto_takes_no_rounding_for_a_jump(level, start):
    assert "closes by itself" in summary(grey(level), "--time", start, size="400x200")
