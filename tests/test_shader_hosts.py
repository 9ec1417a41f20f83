"""What three.js, glslViewer and Shadertoy do besides running a shader's code."""

import json

import numpy as np
import pytest
from PIL import Image
from support import frames, fx, photo, refused, still, write

pytestmark = pytest.mark.usefixtures("valid_glsl")

SIZE = (32, 16)


def color_of(*args):
    return tuple(still(*args, size=SIZE)[8, 16, :3])


@pytest.mark.parametrize("include", ["colorspace_fragment", "encodings_fragment"])
@pytest.mark.unsanitized
def test_a_three_js_colour_comes_out_as_typed(include):
    code = f"""uniform vec3 tint; uniform vec4 veils[2];
        void main() {{
            gl_FragColor = vec4(tint + veils[1].rgb * step(0.49, veils[1].a), 1);
            #include <{include}>
        }}"""
    write("a.frag", code)
    assert color_of("a.frag", "--tint=#1e5aa0") == (30, 90, 160)
    assert color_of("a.frag", "--set", "veils_1=#055aa080") == (5, 90, 160)
    assert color_of("a.frag", "--tint=0.216,0,1") == (128, 0, 255)  # numbers are not converted


def test_only_three_js_colours_are_linear():
    code = (
        "uniform vec3 tint; varying vec2 %s; void main() { gl_FragColor = vec4(tint, 1. + %s.x); }"
    )
    assert color_of(write("a.frag", code % ("vUv", "vUv")), "--tint=#1e5aa0") == (3, 26, 90)
    viewer = write("a.frag", code % ("v_texcoord", "v_texcoord"))
    assert color_of(viewer, "--tint=#1e5aa0") == (30, 90, 160)


def viewer_buffer(comment, doubled=False):
    name, macro = ("u_doubleBuffer0", "DOUBLE_BUFFER_0") if doubled else ("u_buffer0", "BUFFER_0")
    kept = f"texture2D({name}, v_texcoord).b" if doubled else "0.0"
    code = f"""uniform sampler2D {name}; {comment}
        uniform vec2 u_resolution; uniform float u_pixelDensity; varying vec2 v_texcoord;
        void main() {{
        #ifdef {macro}
            gl_FragColor = vec4(gl_FragCoord.xy / v_texcoord, {kept} + u_resolution.x, 1) / 255.;
        #else
            ivec2 last = textureSize({name}, 0) - 1;
            gl_FragColor = vec4(texelFetch({name}, last, 0).rgb * u_pixelDensity, 1);
        #endif
        }}"""
    return write("a.frag", code)


@pytest.mark.parametrize("doubled", [False, True])
@pytest.mark.parametrize(
    "comment, size",
    [("// 8x4", (8, 4)), ("// 0.5", (16, 8)), ("// 2", (64, 32)), ("// the state", SIZE)],
)
@pytest.mark.sanitize_only("// 8x4-size0-False", "// 0.5-size1-True")
def test_a_comment_sizes_a_glslviewer_buffer(comment, size, doubled):
    clip = frames(viewer_buffer(comment, doubled), "--duration=1", "--fps=8", size=SIZE)
    assert np.all(clip[..., :3] == (*size, SIZE[0]))


@pytest.mark.parametrize("comment", ["// 0x8", "// 99999999999x8", "// 0.0", "// 500"])
def test_a_buffer_of_an_impossible_size_is_refused(comment):
    assert "8192" in refused(viewer_buffer(comment), "--size=32x16", "a.png")


def shadertoy(value, **texture):
    code = f"void mainImage(out vec4 o, vec2 p) {{ o = {value}; }}"
    inputs = [{"channel": 1, "type": "texture", "sampler": {"filter": "mipmap"}, **texture}]
    tab = {"type": "image", "code": code, "inputs": inputs}
    return write("a.json", json.dumps({"renderpass": [tab]}))


def test_shadertoy_channels_as_structs():
    Image.new("RGB", (20, 10), (90, 0, 0)).save("a.png")
    value = """vec4(texture(iCh1.sampler, p).r, iCh1.size.x / 255. + iCh1.time,
        float(iCh1.loaded - iCh2.loaded), 1)"""
    assert color_of(shadertoy(value), "--channel1=a.png") == (90, 20, 255)
    write("a.glsl", f"void mainImage(out vec4 o, vec2 p) {{ o = {value}; }}")
    assert color_of("a.glsl", "--channel1=a.png") == (90, 20, 255)


@pytest.mark.parametrize(
    "texture, color",
    [({"id": name}, (90, 0, 0)) for name in ("Xdf3zn", "4sf3Rn", "4dXGzn", "4sf3Rr")]
    + [({"id": 17, "src": "/media/a/0c7bf5fe9462d5bffbd1.png"}, (90, 0, 0))]
    + [({"id": "Xsf3zn"}, (90, 90, 90))],
)
@pytest.mark.sanitize_only("texture3-color3", "texture4-color4")
def test_four_of_shadertoys_textures_have_one_channel(texture, color):
    Image.new("L", (4, 4), 90).save("a.png")
    assert color_of(shadertoy("texture(iChannel1, p)", **texture), "--channel1=a.png") == color


@pytest.mark.unsanitized
def test_a_scaled_down_texture_is_the_mean_of_its_pixels():
    """Filtering in 8 bits is a level or two off, by an amount that depends on Mesa's version."""
    picture = photo(512, 256)
    picture.save("a.png")
    shader = shadertoy("texture(iChannel1, p / iResolution.xy)")
    mean = np.array(picture).reshape(16, 16, 32, 16, 3).mean((1, 3))
    assert np.abs(still(shader, "--channel1=a.png", size=SIZE)[..., :3] - mean).max() < 0.55


def test_a_scaled_down_texture_verifies_on_another_renderer():
    photo(500, 350).save("a.png")
    shader = shadertoy("texture(iChannel1, p / iResolution.xy)")
    fx(shader, "--channel1=a.png", "--size=64x36", "--duration=1", "--fps=1", "a.fxhash")
    fx("verify", "a.fxhash", env={"GALLIUM_DRIVER": "softpipe"})
