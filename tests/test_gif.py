"""A GIF shows what was drawn, whatever colours come and go."""

from pathlib import Path

import numpy as np
import pytest
from support import (
    as_frames,
    built_ins,
    decode_with_ffmpeg,
    decode_with_pillow,
    fx,
    laid_on,
    photo,
    psnr,
    write,
)

CLEAR = ["--background=transparent", "--matte=white"]
FLAT = "vec4 draw(vec2 p) { return color; }"


def on_white(clip):
    """With a fourth channel that is 1 where a GIF is visible."""
    return np.concatenate([laid_on(clip, 255), clip[..., 3:] > 2], axis=-1)


def render(*args, size=(160, 96)):
    """What the GIF should show and what it does, both laid on white."""
    fx(*args, "--size", "%dx%d" % size, "out.rgba", "out.gif")
    wanted, found = as_frames(Path("out.rgba").read_bytes(), *size), decode_with_ffmpeg("out.gif")
    other = decode_with_pillow("out.gif")
    assert np.array_equal(found * (found[..., 3:] > 0), other * (other[..., 3:] > 0))
    return tuple(on_white(clip) for clip in (wanted, found))


def worst_block(wanted, found):
    """How many levels the mean of any square of 8x8 pixels is off."""
    count, height, width, _ = wanted.shape
    blocks = (found - wanted)[:, : height // 8 * 8].reshape(count, -1, 8, width // 8, 8, 4)
    return np.abs(blocks.mean(axis=(2, 4))).max()


def flicker(wanted, found):
    """The greatest change of a pixel that stands still, from each frame to the next and round."""
    still = (np.roll(wanted, -1, axis=0) == wanted).all(axis=-1)
    return (np.abs(np.roll(found, -1, axis=0) - found).max(axis=-1) * still).max(axis=(1, 2))


def check(*args, **options):
    wanted, found = render(*args, **options)
    assert worst_block(wanted, found) <= 16
    assert flicker(wanted, found)[:-1].max() == 0
    return wanted, found


def random_color(random):
    return '"#%02x%02x%02x"' % tuple(random.choice([0, 255, random.integers(256)], 3))


def random_scene(random):
    layers = [random.choice(["{effect: gradient}", "{image: photo.png}", "{effect: radar}"])]
    for _ in range(random.integers(3, 9)):
        effect = random.choice(["blink", "blink", "ping", "alert", "spinner"])
        x, y, side = random.integers(10, 150), random.integers(10, 86), random.integers(12, 90)
        layers.append(
            f"{{effect: {effect}, color: {random_color(random)}, at: [{x}, {y}], "
            f"box: [{side}, {side}], period: {random.choice([0.25, 0.5, 1, 2])}, "
            f"phase: {random.choice([0, 0.25, 0.5])}}}"
        )
    return write("scene.yaml", f"size: 160x96\nlayers: [{', '.join(layers)}]")


@pytest.mark.parametrize("seed", [*range(7), 21, 41, 51])  # the last three fill their palettes
@pytest.mark.sanitize_only("2", "3", "41")
def test_random_scenes(seed):
    photo(160, 96, seed).save("photo.png")
    scene = random_scene(np.random.default_rng(seed))
    check(scene, "--duration=2", "--fps=16", *(CLEAR if seed % 2 else []))


@pytest.mark.parametrize("seed, side", [(8, 40), (11, 20)])
@pytest.mark.sanitize_only("11-20")
def test_flat_colours_of_single_steps_over_a_photo_in_a_transparent_clip(seed, side):
    """The lamp comes to rest in ever more colours, which each later palette has to carry."""
    random = np.random.default_rng(seed)
    photo(160, 96, seed).save("photo.png")
    write("a.glsl", '//! effect "Flat"\nuniform vec4 color; //! default=red "Its colour"\n' + FLAT)
    layers = f"""{{image: photo.png, box: [0, 0, 150, 96]}},
      {{shader: a.glsl, id: a, box: [11, 21, {side}, {side}]}},
      {{effect: blink, id: b, box: [90, 10, 60, 60]}}"""
    steps = ", ".join(
        f"{{a.color: '#{random.integers(1 << 24):06x}', b.color: '#{random.integers(1 << 24):06x}',"
        f" b.at: [{random.integers(110, 150)}, {random.integers(20, 80)}], hold: {hold}}}"
        for hold in [0.6, 0.2] * 10
    )
    scene = write("a.yaml", f"size: 160x96\nmove: 0\nlayers: [{layers}]\nsteps: [{steps}]")
    wanted, found = check(scene, "--fps=10", *CLEAR)
    assert np.abs(found - wanted)[:, 22 : 20 + side, 12 : 10 + side].max() <= 2


def random_shader(random):
    """A ramp that cycles through the hues, cut into by flashes of other ramps."""

    def vector():
        return "vec3(%.2f, %.2f, %.2f)" % tuple(random.uniform(-1, 1, 3))

    code = "vec2 u = f / iResolution.xy; vec3 color = vec3(0.3 * u.y);"
    code += f"if (u.x < {random.uniform():.2f}) color = (0.2 + 0.8 * u.y) * "
    code += f"(0.5 + 0.5 * cos(6.2832 * ({random.integers(1, 9)}.0 * iTime + {vector()})));"
    for _ in range(random.integers(2, 6)):
        start, length = random.uniform(0, 2), random.choice([0.05, 0.1, 0.6])
        code += f"if (iTime > {start:.2f} && iTime < {start + length:.2f} && "
        code += f"distance(u, {vector()}.xy) < {random.uniform(0.1, 2):.2f}) "
        code += f"color = 0.5 + {vector()} + u.x * {vector()} + u.y * {vector()};"
    return write("a.glsl", f"void mainImage(out vec4 o, vec2 f) {{ {code} o = vec4(color, 1); }}")


@pytest.mark.parametrize("seed", [*range(7), 51])
@pytest.mark.sanitize_only("3", "5")
def test_random_shaders_that_flash_cut_and_cycle(seed):
    check(random_shader(np.random.default_rng(seed)), "--duration=2", "--fps=20", "--loop=none")


def effect(body):
    heading = '//! effect "Test"\n#include <noise.glsl>\nuniform Motion period; //! default=4 "A"\n'
    return write("a.glsl", heading + "vec4 draw(vec2 p) { float t = fract(period.phase);%s}" % body)


@pytest.mark.parametrize("options", [[], CLEAR, ["--quality=draft"], ["--repeat=2"]])
@pytest.mark.parametrize("snapped", ["chance", "mix(chance, round(chance), step(0.5, chance.w))"])
@pytest.mark.sanitize_only("mix*-options1", "mix*-options2")
def test_blocks_of_more_colours_than_any_palette_has(snapped, options):
    body = "vec4 chance = random(floor(gl_FragCoord.xy / 8.0), int(4.0 * t));"
    body += f"return vec4(({snapped}).rgb, 1.0);"
    wanted, found = render(effect(body), "--fps=2", *options, size=(480, 272))
    assert worst_block(wanted, found) <= 16 and flicker(wanted, found).max() == 0


@pytest.mark.unsanitized
def test_hues_that_cycle_faster_than_the_samples_each_get_a_palette():
    ramp = "(0.5 + 0.5 * cos(TAU * (8.0 * t + vec3(0, 0.33, 0.67)))) * (0.6 + 0.2 * p.x)"
    wanted, found = check(effect(f"return vec4({ramp}, 1.0);"))
    assert psnr(wanted, found) >= 50


@pytest.mark.parametrize("options", [[], CLEAR])
@pytest.mark.unsanitized
def test_a_speck_that_flashes_in_one_frame_has_its_colour(options):
    body = "bool now = abs(120.0 * t - 7.0) < 0.5 && length(p) < 0.02;"
    body += "return now ? vec4(1, 0, 0, 1) : vec4(0, 0.5 + 0.25 * p, 1);"
    wanted, found = check(effect(body), *options)
    assert np.abs(found[7, 48, 80, :3] - (255, 0, 0)).max() <= 4
    assert flicker(wanted, found).max() == 0


@pytest.mark.unsanitized
def test_a_photo_is_dithered_and_comes_back_the_same_after_a_ring_has_passed():
    photo().save("photo.png")
    wanted, found = check("ping", "--image=photo.png", "--fps=10", "--duration=2", size=(320, 180))
    assert flicker(wanted, found).max() == 0

    # From a step back, a dither's errors cancel, where those of flat bands would not.
    def blurred(clip):
        return clip.reshape(-1, 45, 4, 80, 4, 4).mean(axis=(2, 4))

    assert psnr(blurred(found), blurred(wanted)) > psnr(found, wanted) + 6


@pytest.mark.unsanitized
def test_no_trail_is_left_on_a_flat_background():
    wanted, found = render("ping", size=(320, 180))
    background = (wanted == wanted[0, 0, 0]).all(axis=-1)
    assert (found[background] == wanted[0, 0, 0]).all()


@pytest.mark.unsanitized
@pytest.mark.parametrize("name", sorted(set(built_ins("effect")) - {"gradient"}))
def test_each_effect_that_fits_a_palette_is_above_50_decibels(name):
    fx(name, "--size=320x180", "--fps=15", "out.rgba", "out.gif")
    wanted = as_frames(Path("out.rgba").read_bytes(), 320, 180)
    assert psnr(wanted, decode_with_pillow("out.gif")) >= 50
