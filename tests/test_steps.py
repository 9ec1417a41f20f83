"""Steps, views and ranges, judged by the frames and files that come out."""

import os
import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import (
    assert_twins_agree,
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

SIZE = (320, 180)
BLOCK = """//! effect "A flat block"
uniform vec4 color;  //! default=white "Its colour"
uniform float level; //! default=1 range=0..1 "Its brightness"
uniform bool green;  //! default=false "Green in place of its colour"
vec4 draw(vec2 p) { return green ? vec4(0, 1, 0, 1) : vec4(color.rgb * level, color.a); }
"""
CLOCK = """//! effect "Shows its phase"
uniform Motion period; //! default=1 "One turn"
vec4 draw(vec2 p) {
    float angle = 6.2831853 * period.phase;
    return vec4(0.5 + 0.5 * cos(angle), 0.5 + 0.5 * sin(angle), 0, 1);
}
"""


def scene(layers, *steps, top=""):
    write("block.glsl", BLOCK)
    write("clock.glsl", CLOCK)
    listed = "".join(f"  - {{{step}}}\n" for step in steps)
    head = f"size: 320x180\nbackground: black\nfps: 10\nlayers: [{layers}]\n"
    return write("a.yaml", head + (f"steps:\n{listed}" if steps else "") + top)


def drawn(*args):
    return frames(*args, size=SIZE)


def centre(frame):
    light = frame[..., :3].sum(axis=2)
    rows, columns = np.indices(light.shape) + 0.5
    return (columns * light).sum() / light.sum(), (rows * light).sum() / light.sum()


def eased(share):
    return share * share * (3 - 2 * share)


def white_png():
    Image.new("RGB", (40, 40), "white").save("white.png")
    return "image: white.png"


def white_shader():
    return "shader: " + write("a.frag", "void main() { gl_FragColor = vec4(1.); }")


@pytest.mark.parametrize("subject", [lambda: "shader: block.glsl", white_png, white_shader])
def test_a_box_glides_there_and_back(subject):
    steps = ["a.box: [20, 20, 40, 40]", "a.box: [220, 100, 40, 40]"]
    loop = drawn(scene(f"{{{subject()}, id: a}}", *steps), "--hold=0.5", "--move=1")
    assert len(loop) == 30
    there = [0] * 5 + [eased(i / 10) for i in range(10)]
    tolerance = 0.51 if subject is white_shader else 0.1  # its edges lie on whole pixels
    for frame, share in zip(loop, there + [1 - share for share in there]):
        assert centre(frame) == pytest.approx((40 + 200 * share, 40 + 80 * share), abs=tolerance)
        assert frame[..., 0].sum() / 255 == pytest.approx(1600, rel=0.01)


def test_text_moves_and_fades():
    steps = ["a.at: [80, 40]", "a.at: [240, 140], a.opacity: 0.2"]
    loop = drawn(scene("{text: Word, id: a, box: [100, 30]}", *steps), "--hold=0.5", "--move=1")
    assert np.subtract(centre(loop[10]), centre(loop[0])) == pytest.approx((80, 50), abs=0.2)
    assert loop[10, ..., 0].sum() / loop[0, ..., 0].sum() == pytest.approx(0.6, abs=0.02)


@pytest.mark.unsanitized
def test_times():
    layer = "{shader: block.glsl}"
    path = scene(layer, "level: 0, hold: 1", "level: 0.4, move: 0", "level: 1, hold: 0, move: 0.2")
    levels = drawn(path)[:, 0, 0, 0]
    back = [round(255 * (1 - eased(i / 6))) for i in range(6)]
    assert list(levels) == pytest.approx([0] * 10 + [102] * 21 + [178] + back, abs=1)
    assert np.array_equal(drawn(path, "--duration=7.6")[::2, 0, 0, 0], levels)
    assert np.array_equal(drawn(path, "--duration=0.95", "--fps=40")[:, 0, 0, 0], levels)


@pytest.mark.unsanitized
def test_colours_mix_as_in_css_and_a_switch_cross_fades_without_a_dip():
    def halfway(first, second):
        path = scene("{shader: block.glsl}", first, second, top="hold: 0\nmove: 1")
        return tuple(drawn(path, "--background=transparent")[5, 90, 160])

    assert halfway("color: red", "color: blue") == pytest.approx((128, 0, 128, 255), abs=1)
    assert halfway("color: red", "color: transparent") == pytest.approx((255, 0, 0, 128), abs=1)
    assert halfway("color: red", "green: true") == pytest.approx((128, 128, 0, 255), abs=1)


def test_images_and_textures_cross_fade():
    for name in ("red", "blue"):
        Image.new("RGB", SIZE, name).save(f"{name}.png")
    write("a.frag", "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, vec2(.5)); }")
    for layer, key, top in [
        ("{image: red.png, id: a}", "a.image", ""),
        ("{shader: block.glsl, opacity: 0}", "image", "image: red.png\n"),
        ("{shader: a.frag, channel0: red.png}", "channel0", ""),
    ]:
        loop = drawn(scene(layer, "", f"{key}: blue.png", top=f"{top}hold: 0.5\nmove: 1"))
        seen = loop[[0, 10, 15, 25], 90, 160, :3]
        assert np.abs(seen - [(255, 0, 0), (128, 0, 128), (0, 0, 255), (128, 0, 128)]).max() <= 1


def test_a_foreign_shaders_uniform_glides():
    write("a.frag", "uniform float level; void main() { gl_FragColor = vec4(vec3(level), 1.); }")
    levels = drawn("a.frag", "--level=0..1", "--hold=0", "--move=1", "--fps=10")[:11, 0, 0, 0]
    assert list(levels) == pytest.approx([255 * eased(i / 10) for i in range(11)], abs=1)


def test_feedback_gathers_the_values_that_it_had_in_each_frame():
    write(
        "a.frag",
        """uniform sampler2D u_doubleBuffer0;
uniform float rate;
void main() {
    vec4 sum = texture2D(u_doubleBuffer0, vec2(.5));
#ifdef DOUBLE_BUFFER_0
    sum += rate / 255.;
#endif
    gl_FragColor = vec4(sum.rgb, 1.);
}""",
    )
    args = ["a.frag", "--rate=1..10", "--hold=0.5", "--move=0", "--fps=10", "--once"]
    assert list(drawn(*args)[:, 0, 0, 0]) == [1, 2, 3, 4, 5, 15, 25, 35, 45, 55]
    assert still(*args, "--time=0.7")[0, 0, 0] == 35
    assert "cannot bounce" in refused(*args, "--loop=bounce", "a.mp4")


@pytest.mark.parametrize(
    "key, first, second",
    [("value", "0", "98.7"), ("opacity", "0.2", "1"), ("rotation", "-90", "45")]
    + [("color", "red", "blue"), ("box", "0,0,90,90", "50%,9,120,120"), ("period", "1", "2s")],
)
@pytest.mark.unsanitized
def test_a_range_is_two_steps(key, first, second):
    path = scene("{effect: gauge}", f'{key}: "{first}"', f'{key}: "{second}"')
    stepped = drawn(path, "--fps=2.5")
    ranged = drawn("gauge", f"--{key}", f"{first}..{second}", "--fps=2.5", "--background=black")
    assert len(ranged) == 13 and np.array_equal(ranged, stepped)


def test_dots_in_words_and_paths_are_no_range():
    os.mkdir("below")
    white_png()
    path = write("below/a.yaml", "layers: [{image: ../white.png}, {text: x, id: a}]")
    assert (
        len(drawn(path, "--fps=1", "--set=a.text=1..5", "--label.color=red", "--a.label=2..3")) == 4
    )


def turns(loop):
    """The clock's advance from each frame to the next, and from the last to the first."""
    angles = np.arctan2(loop[:, 0, 0, 1] - 127.5, loop[:, 0, 0, 0] - 127.5) / (2 * np.pi)
    return (np.roll(angles, -1) - angles) % 1


def test_a_motion_runs_on_through_steps_and_closes_though_its_period_changes():
    steady = turns(drawn(scene("{shader: clock.glsl}", "", "opacity: 0.999")))
    assert steady == pytest.approx(np.full(52, 5 / 52), abs=0.004)
    varied = turns(drawn(scene("{shader: clock.glsl}", "period: 2", "period: 0.5")))
    assert varied[30] / varied[5] == pytest.approx(4, rel=0.1)
    assert np.abs(varied - np.roll(varied, 1)).max() < 0.04
    assert varied.sum() == pytest.approx(round(varied.sum()), abs=0.01)


def tour(top=""):
    photo(640, 360).save("photo.png")
    write("b.frag", "void mainImage(out vec4 c, vec2 p) { c = vec4(p / 50., sin(iTime), 1.); }")
    layers = """{effect: spotlight, id: focus}, {effect: alert, id: mark, at: [250, 40]},
      {text: "0", id: count, box: [10, 140, 90, 30]},
      {shader: b.frag, box: [270, 130, 40, 40]}"""
    return scene(
        layers,
        "focus.box: [20, 20, 90, 60], focus.label: First",
        "focus.box: [150, 80, 60, 30], focus.label: Second, view: [120, 60, 160, 90]",
        "count.text: '250', mark.at: [60, 100], mark.count: 2, count.rotation: 10, move: 0.4",
        top=f"image: photo.png\nhold: 0.3\n{top}",
    )


@pytest.mark.parametrize("once", [[], ["--once"]])
@pytest.mark.unsanitized
def test_a_still_equals_its_frame(once):
    loop = drawn(tour(), *once)
    for index in (0, 5, 10, 14, len(loop) - 1):
        assert np.array_equal(
            still("a.yaml", *once, f"--time={index / 10}", size=SIZE), loop[index]
        )


@pytest.mark.unsanitized
def test_values_that_change_are_not_compiled_in():
    layers = "{effect: dash-line, id: a}, {effect: dash-line, id: b}, {effect: gauge, id: c}"
    second = "a.to: [60, 20], a.color: red, b.width: 3, c.value: 9, c.box: [9, 9, 99, 99]"
    path, size = scene(layers, "", second, top="hold: 1.5\nmove: 1"), (960, 540)
    loop = frames(path, size=size)  # large enough for that, which a still never is
    for index in (0, 20, 30):
        assert np.abs(still(path, f"--time={index / 10}", size=size) - loop[index]).max() <= 1


@pytest.mark.parametrize("top", ["", "supersample: 2\nmotion-blur: 2", "once: true\nstep: 2"])
def test_nothing_is_clipped_or_left_behind(top):
    assert_twins_agree(tour(top))


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_clipped_or_left_behind_in_random_scenes(seed):
    chance = random.Random(seed)
    photo().save("photo.png")
    subjects = ["effect: spotlight", "effect: radar", "effect: fly-line", "effect: progress"]
    subjects += ["image: photo.png", "text: Some words", "shader: block.glsl"]

    def change(name):
        x, y = chance.uniform(-60, 300), chance.uniform(-40, 170)
        options = [f"box: [{x}, {y}, {chance.uniform(30, 200)}, {chance.uniform(30, 120)}]"] * 3
        options += [f"opacity: {chance.choice([0, 0.5, 1])}", f"rotation: {chance.randrange(90)}"]
        return f"{name}.{chance.choice([*options, f'label: Tag {chance.choice(name)}'])}"

    layers = [f"{{{s}, id: {name}}}" for s, name in zip(chance.sample(subjects, 3), "abc")]
    steps = [", ".join(map(change, chance.sample("abc", 2))) for _ in range(4)]
    steps[2] += ", view: [40, 30, 200, 100]" * (seed % 2)
    assert_twins_agree(scene(", ".join(layers), *steps, top="hold: 0.2\nmove: 0.4"))


@pytest.mark.parametrize("step", [1, 2, 3])
@pytest.mark.sanitize_only("2")
def test_the_way_into_a_step_ends_where_its_loop_begins(step):
    arrival, stay = drawn(tour(), f"--step={step}", "--once"), drawn("a.yaml", f"--step={step}")
    assert (len(arrival), len(stay)) == ([3, 9, 7][step - 1], 40)
    assert np.abs(arrival[-1] - stay[0]).max() <= 1
    assert np.abs(arrival[0] - still("a.yaml", f"--step={max(step - 1, 1)}", size=SIZE)).max() <= 1


@pytest.mark.unsanitized
def test_once_ends_on_the_last_step_even_with_no_hold():
    path = scene("{shader: block.glsl}", "level: 0, hold: 0.2", "level: 1, hold: 0, move: 0.5")
    levels = drawn(path, "--once")[:, 0, 0, 0]
    assert len(levels) == 7 and levels[0] == 0 and levels[-1] == 255
    assert np.all(np.diff(levels) >= 0)
    assert still(path, "--once", "--time=60")[0, 0, 0] == 255


@pytest.mark.unsanitized
@pytest.mark.parametrize("name", ["gif", "webp", "apng"])
def test_once_plays_once_in_chromium(chromium, name):
    path = scene("{shader: block.glsl}", "level: 0", "level: 1", top="hold: 0.2\nmove: 0.1")
    fx(path, "--once", f"once.{name}")
    fx(path, f"loop.{name}")
    chromium.get(Path(write("a.html", "<p>")).resolve().as_uri())
    script = """const [bytes, type, done] = arguments;
        const decoder = new ImageDecoder({data: new Uint8Array(bytes), type});
        decoder.tracks.ready.then(() => decoder.completed)
            .then(() => done(String(decoder.tracks.selectedTrack.repetitionCount)));"""
    kind = "image/" + name.replace("apng", "png")
    repeats = [
        chromium.execute_async_script(script, list(Path(f"{stem}.{name}").read_bytes()), kind)
        for stem in ("once", "loop")
    ]
    assert repeats == ["0", "Infinity"]


@pytest.mark.unsanitized
def test_a_view_shows_the_pictures_own_detail():
    pixels = np.random.default_rng(1).integers(0, 2, (720, 1280, 1), np.uint8).repeat(3, 2) * 255
    Image.fromarray(pixels).save("fine.png")
    write("a.yaml", "image: fine.png\nlayers: [{effect: ping, opacity: 0}]")
    zoomed = still("a.yaml", "--view=400,200,320,180", size=SIZE)
    assert np.abs(zoomed[..., :3] - pixels[200:380, 400:720]).max() <= 1
    # A view of another shape is widened, and kept in the scene.
    zoomed = still("a.yaml", "--view=0,0,100,180", size=SIZE)
    assert np.abs(zoomed[..., :3] - pixels[:180, :320]).max() <= 1


@pytest.mark.parametrize(
    "subject", ["text: Crisp", "image: a.svg", "effect: radar", "shader: a.frag"]
)
@pytest.mark.sanitize_only("shader: a.frag")
def test_a_view_draws_what_a_larger_frame_would(subject):
    shapes = '<circle cx="4" cy="4" r="3" fill="none" stroke="white" stroke-width=".1"/>'
    write("a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{shapes}</svg>')
    ring = "vec4(smoothstep(.3, .305, length(p / iResolution.xy - .5)))"
    write("a.frag", f"void mainImage(out vec4 c, vec2 p) {{ c = {ring}; }}")
    path = scene(f"{{{subject}, box: [100, 50, 60, 60]}}")
    large = still(path, size=(1280, 720))[200:380, 400:720]
    assert large[..., :3].max() > 150
    assert np.abs(still(path, "--view=100,50,80,45", size=SIZE) - large).max() <= 3


def test_a_mark_stays_on_its_feature_throughout_a_zoom():
    picture = Image.new("RGB", (999, 777))
    ImageDraw.Draw(picture).rectangle((600, 400, 639, 439), "red")
    picture.save("dot.png")
    write("block.glsl", BLOCK)
    layer = "{shader: block.glsl, color: blue, opacity: 0.5, box: [600, 400, 40, 40]}"
    steps = "steps: [{}, {view: [560, 380, 160, 90]}]\nhold: 0.1\nmove: 1\nbackground: black"
    for frame in drawn(write("a.yaml", f"image: dot.png\nlayers: [{layer}]\n{steps}"), "--fps=10"):
        blue = frame * (0, 0, 1, 0)
        red = frame * (1, 0, 0, 0) / (1 - blue[..., 2:3] / 255)
        assert centre(red) == pytest.approx(centre(blue), abs=0.6)


def words_at(path, seconds, *args):
    return still(path, f"--time={seconds}", *args, size=SIZE)


@pytest.mark.parametrize(
    "first, halfway, last",
    [("$0.0M", "$0.6M", "$1.2M"), ("0", "7,151", "14,302"), ("9 left", "5 left", "1 left")],
)
@pytest.mark.unsanitized
def test_words_count_and_end_as_typed(first, halfway, last):
    layer = "{text: x, id: a, font-size: 40, box: [10, 60, 300, 60]}"
    top = "hold: 1\nmove: 1"
    counting = scene(layer, f"a.text: '{first}'", f"a.text: '{last}'", top=top)
    seen = [words_at(counting, seconds) for seconds in (0, 1.5, 2)]
    for words, frame in zip((first, halfway, last), seen):
        other = words.replace(next(c for c in words if c.isdigit()), "8", 1)
        typed = scene(layer, f"a.text: '{words}'", f"a.text: '{other}'", top=top)
        assert np.array_equal(frame, words_at(typed, 0))


def test_counting_figures_do_not_jitter():
    path = scene("{text: '111 km', id: a, box: [10, 60, 300, 60]}", "", "a.text: 888 km")
    loop = drawn(path, "--hold=0.1", "--move=1")
    unit = np.nonzero(loop[0, ..., 0].any(axis=0))[0].max() - 60
    assert np.ptp(loop[:, :, unit:], axis=0).max() <= 12  # a twentieth of a pixel
    assert len({frame.tobytes() for frame in loop[:12]}) >= 10


@pytest.mark.unsanitized
def test_a_readout_counts_in_one_form():
    def middle(value, seconds):
        args = [f"--value={value}", "--hold=1", "--move=1", "--no-ticks"]
        return words_at("gauge", seconds, *args)[70:110, 120:200]

    assert np.array_equal(middle("0..98.6", 1.5), middle("49.3..98.6", 0))
    assert np.abs(middle("0..98.6", 2) - middle("98.6", 0)).max() <= 2
    assert np.abs(middle("0..98.6", 0) - middle("0", 0)).max() > 99  # 0.0, and not 0


@pytest.mark.parametrize("duration", [[], ["--duration=20"], ["--duration=1"]])
@pytest.mark.unsanitized
def test_the_scoreboard_counts_up_and_its_still_shows_the_figures(duration):
    goal = (slice(145, 155), slice(272, 290))
    final = still("scoreboard", "--step=2", size=SIZE)[goal]
    assert np.abs(still("scoreboard", *duration, size=SIZE)[goal] - final).max() < 40
    assert np.abs(still("scoreboard", "--once", *duration, size=SIZE)[goal] - final).max() > 99


@pytest.mark.unsanitized
def test_colours_of_one_step_alone_are_right_in_a_gif():
    photo().save("photo.png")
    colors = ["ff00ff", "00ffff", "ff8000", "8000ff", "80ff00", "123456"]
    steps = [f"color: '{color}', hold: {0.1 if n % 2 else 3}" for n, color in enumerate(colors)]
    layer = "{shader: block.glsl, box: [99, 51, 60, 60]}"
    fx(scene(layer, *steps, top="image: photo.png\nmove: 0"), "a.gif")
    assert np.abs(decode("a.gif") - drawn("a.yaml"))[:, 52:110, 100:158].max() <= 2


@pytest.mark.parametrize(
    "name, args",
    [
        ("mp4", []),
        ("webm", []),
        ("webm", ["--background=transparent"]),
        ("webm", ["--quality=best"]),
    ],
)
@pytest.mark.sanitize_only("mp4-args0", "webm-args1", "webm-args2")
def test_a_long_hold_keeps_its_frames_and_costs_few_bytes(name, args):
    photo().save("photo.png")
    layers = "{image: photo.png, box: [0, 0, 200, 180]}, {text: One, id: a, box: [210, 9, 99, 40]}"
    path = scene(layers, "", "a.text: Two, a.at: [260, 150]", top="move: 0.3")
    fx(path, *args, "--hold=1", f"short.{name}")
    fx(path, *args, "--hold=14.3", "--fps=10", f"long.{name}")
    assert float(probe(f"long.{name}")["format"]["duration"]) == pytest.approx(29.2)
    shown, wanted = decode(f"long.{name}"), drawn(path, *args, "--hold=14.3")
    assert len(shown) == len(wanted)
    for index in range(0, len(shown), 7):
        opacity = wanted[index, ..., 3:] / 255
        assert psnr(shown[index] * opacity, wanted[index] * opacity) > 32
        assert np.abs(shown[index, ..., 3] - wanted[index, ..., 3]).mean() < 1
    if "--quality=best" not in args:
        assert np.ptp(shown[60:140], axis=0).max() == 0
        assert os.path.getsize(f"long.{name}") < os.path.getsize(f"short.{name}") + 60 * len(shown)


@pytest.mark.unsanitized
@pytest.mark.parametrize("codec", ["h264", "hevc", "av1"])
def test_what_has_moved_leaves_no_ghost_on_a_flat_area(codec):
    layers = """{effect: spinner, box: [5, 145, 30, 30]}, {effect: spotlight, id: a},
      {text: Gone, id: b, box: [200, 9, 99, 40]}"""
    path = scene(layers, "a.box: [20, 20, 160, 90]", "a.box: [270, 145, 40, 25], b.opacity: 0")
    args = ["--size=640x360", "--fps=30", "--once", "--hold=0.2", "--move=0.3", "--background=#eee"]
    args += ["--color=#1fb8ff", "--accent=#dcf6ff"]
    fx(path, *args, "--codec", codec, "a.mp4")
    assert np.ptp(still(path, *args, "--time=9", size=None)[:208], axis=(0, 1)).max() == 0
    shown = decode("a.mp4")[-1, :208, :, :3]
    ghosts = np.abs(shown - np.median(shown, axis=(0, 1))) @ (0.21, 0.72, 0.07)
    blocks = ghosts.reshape(26, 8, 80, 8).mean(axis=(1, 3))
    assert blocks.max() < 1.25 and np.sum(blocks > 0.5) <= 4


@pytest.mark.parametrize(
    "old, new, named",
    [
        ("[150, 80,", "[151, 80,", "step 2"),
        ("First", "Other", "step 1"),
        ("160, 90]", "150, 90]", "step 2"),
    ]
    + [("move: 0.4", "move: 0.4, shader.opacity: 0.5", "step 3")],
)
@pytest.mark.sanitize_only("160, 90]-150, 90]-step 2")
def test_an_edited_step_fails_verify_by_name(old, new, named):
    fx(tour(), "a.fxhash")
    assert "identical" in fx("verify", "a.fxhash").stderr
    write("a.yaml", Path("a.yaml").read_text().replace(old, new))
    assert f"likely cause: {named} " in fx("verify", "a.fxhash", status=3).stderr


def test_a_batch_job_can_have_steps_and_its_manifest_keeps_them():
    write("block.glsl", BLOCK)
    job = "source: block.glsl, size: 8x8, fps: 10, output: [a.apng, a.fxhash]"
    fx("batch", write("deck.yaml", f"jobs: [{{{job}, steps: [{{}}, {{level: 0, hold: 1}}]}}]"))
    assert list(decode("a.apng")[[0, 30], 4, 4, 0]) == [255, 0] and len(decode("a.apng")) == 42
    assert "identical" in fx("verify", "a.fxhash").stderr


def test_a_limit_leaves_every_step_a_frame():
    path = scene("{shader: block.glsl}", "level: 0", "level: 1, hold: 0.2", top="move: 0")
    assert "a step" in refused(path, "--max-frames=3", "a.gif")


@pytest.mark.parametrize(
    "step, words",
    [
        ("b.opacity: 0", "unknown layer 'b'"),
        ("a.levle: 0", "did you mean 'level'"),
        ("value: 5", "unknown key 'value'"),
        ("seed: 5", "nothing here has"),
        ("a.level: high", "not a number"),
        ("a.level: 0..1", "not a number"),
        ("hold: -1s", "out of range"),
        ("move: soon", "not a time"),
        ("view: [300, 0, 100, 100]", "outside the 320x180 scene"),
        ("view: [0, 0, 0, 9]", "above zero"),
        ("view: [0, 0, 1, 1]", "64 times"),
        ("view: [9, 9]", "X,Y,W,H"),
        ("t.font: missing.ttf", "missing.ttf"),
        ("t.text: ok, size: 720p", "whole scene"),
        ("force: true", "whole scene"),
        ("image: a.png", "image"),
    ],
)
def test_a_bad_step_is_refused_with_its_line(step, words):
    message = refused(scene("{shader: block.glsl, id: a}, {text: x, id: t}", "", step), "a.mp4")
    assert "a.yaml:7" in message and words in message


def test_other_mistakes():
    layer = "{effect: ping}"
    assert "no step 3" in refused(scene(layer, "", ""), "--step=3", "a.mp4")
    assert "no time" in refused(scene(layer, "", ""), "--hold=0", "--move=0", "a.mp4")
    assert "a.yaml:5: 'steps' takes a list" in refused(scene(layer, top="steps: 3"), "a.mp4")
    assert "set of keys" in refused(scene(layer, top="steps: [{}, 3]"), "a.mp4")
    assert "did you mean 'steps'" in refused(scene(layer, top="step: [{hold: 1}]"), "a.mp4")
    assert "beside 'layers'" in refused(scene("{effect: ping, steps: [{}]}"), "a.mp4")
    assert "no steps" in fx("ping", "--hold=3", "--size=8x8", "--format=png", "-").stderr
    assert "cannot hold steps" in refused("gauge", "--value=0..9", "a.html")
    assert "out of range" in refused("gauge", "--value=0..900", "a.mp4")


def test_256_steps_and_no_more():
    steps = [f"level: {n / 255}" for n in range(256)]
    loop = frames(scene("{shader: block.glsl}", *steps), "--hold=0.1", "--move=0", size=(8, 8))
    assert list(loop[:, 4, 4, 0]) == list(range(256))
    assert "a.yaml:262" in refused(scene("{shader: block.glsl}", *steps, ""), "a.mp4")


@pytest.mark.parametrize("key", ["hold", "move", "view", "once", "step", "steps", "label"])
@pytest.mark.unsanitized
def test_a_parameter_named_like_a_new_key_keeps_working(key):
    write("a.frag", f"uniform float {key}; void main() {{ gl_FragColor = vec4(vec3({key}), 1.); }}")
    for args in (
        ["a.frag", f"--{key}", "0.4"],
        [write("a.yaml", f"layers: [{{shader: a.frag}}, {{text: .}}]\n{key}: 0.4")],
        [write("b.yaml", f"layers: [{{shader: a.frag, {key}: 0.4}}]")],
    ):
        loop = frames(*args, "--fps=1", size=(16, 9))
        assert (
            len(loop) == 4 and np.all(loop[:, 0, :, 0] == 102) and np.all(loop[:, 8, :, 0] == 102)
        )
