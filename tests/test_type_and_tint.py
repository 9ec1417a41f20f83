"""The sizes, plates and font files of text layers, and the tint and file of image layers."""

import json
import shutil
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import decode, fx, fx_json, refused, still, write

SIZE = (400, 200)


def scene(*layers, name="a.json", **keys):
    """Each layer is on a line of its own, from the second."""
    head = json.dumps({"size": "400x200", "background": "black", **keys})[:-1]
    return write(name, head + ', "layers": [\n' + ",\n".join(map(json.dumps, layers)) + "]}")


def drawn(*layers, args=(), size=SIZE):
    return still(scene(*layers), *args, size=size)[..., :3]


def bounds(mask):
    """Left, top, right and bottom."""
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def extent(picture):
    left, top, right, bottom = bounds(picture[..., 1] > 127)
    return right - left, bottom - top


def words(text, size, **keys):
    return {"text": text, "font-size": size, "color": "white", **keys}


@pytest.mark.parametrize("box", [[0, 0, 400, 200], [10, 10, 100, 60], [150, 90, 5, 5]])
@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.unsanitized
def test_font_size_is_in_the_scenes_pixels_whatever_the_box(box, scale):
    picture = drawn(words("HH", 55, box=box), size=(400 * scale, 200 * scale))
    assert np.allclose(extent(picture), (72.5 * scale, 40 * scale), atol=2)


def test_a_box_grows_away_from_the_side_that_words_stand_on_and_within_the_frame():
    def ink(**keys):
        return bounds(drawn(words("HHHH", 55, **keys))[..., 1] > 127)

    assert 200 < ink(box=[200, 90, 20, 20], align="left")[0] < 208
    assert 212 < ink(box=[200, 90, 20, 20], align="right")[2] < 220
    left, top, right, bottom = ink(box=[380, 0, 20, 10])
    assert right - left > 150 and right < 400 and bottom - top >= 39 and top > 0


def test_words_wrap_in_a_box_but_not_at_a_point():
    assert extent(drawn(words("HH HH HH", 33, box=[0, 0, 60, 20])))[1] > 2 * 33 + 24
    assert extent(drawn(words("HH HH HH", 33, at=[200, 100])))[1] < 26


def test_words_that_the_frame_cannot_hold_are_refused():
    message = refused(scene(words("Unbreakable", 100)), "o.png")
    assert "a.json:2: font-size" in message and "400x200 frame" in message


@pytest.mark.parametrize("ems", [0.8, 2])
@pytest.mark.unsanitized
def test_line_height(ems):
    picture = drawn(words("H\nH", 44, **{"line-height": ems}))
    assert extent(picture)[1] == pytest.approx(32 + 44 * ems, abs=1.5)


@pytest.mark.parametrize("size", [0, 30])
@pytest.mark.parametrize("align", ["left", "center", "right"])
@pytest.mark.sanitize_only("right-30")
def test_a_plate_hugs_the_words_inside_the_box(align, size):
    picture = drawn(words("HH", size, plate="blue", align=align, box=[20, 60, 360, 80]))
    plate, ink = bounds(picture[..., 2] > 127), bounds(picture[..., 1] > 127)
    margins, capital = np.abs(plate - ink), ink[3] - ink[1]
    assert (margins > 0.6 * capital).all() and (margins < 1.1 * capital).all()
    assert abs(margins[0] - margins[2]) <= 1 and abs(margins[1] - margins[3]) <= 1
    assert (plate[:2] >= (20, 60)).all() and (plate[2:] <= (380, 140)).all()
    assert (plate[0] == 20, plate[2] == 380) == (align == "left", align == "right")
    assert not picture[plate[1], plate[0]].any()


@pytest.mark.parametrize(
    "background, plate, dark",
    [("black", "gold", True), ("white", "navy", False), ("white", "#00000020", True)],
)
@pytest.mark.unsanitized
def test_the_default_colour_follows_the_plate(background, plate, dark):
    picture = drawn({"text": "I", "plate": plate}, args=["--background", background])
    assert (picture[100, 200].max() < 60) == dark and (picture[100, 200].min() > 200) != dark


def font_tables():
    """A variable font that calls itself Inter. Its one glyph, for I and U+10FFF0, is a bar 700 high
    and from 100 to 500 wide as the weight goes from 100 to 900."""
    pack = struct.pack
    name = "Inter".encode("utf-16-be")
    bar = pack(">5h2H4B8hH", 1, 0, 0, 100, 700, 3, 0, 1, 1, 1, 1, 0, 0, 100, 0, 0, 700, 0, -700, 0)
    deltas = pack(">BB8hB", 0, 0x47, 0, 0, 400, 400, 0, 400, 0, 0, 0x87)
    variation = pack(">5H", 1, 10, len(deltas), 0xA000, 0x4000) + deltas + b"\0"
    characters = pack(">6I", 0x49, 0x49, 1, 0x10FFF0, 0x10FFF0, 1)
    axis = pack(">4s3I2H", b"wght", 100 << 16, 100 << 16, 900 << 16, 0, 1)
    return {
        b"OS/2": pack(">4H", 0, 0, 100, 5).ljust(78, b"\0"),
        b"cmap": pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 40, 0, 2) + characters,
        b"fvar": pack(">8H", 1, 0, 16, 2, 1, 20, 0, 8) + axis,
        b"glyf": bar,
        b"gvar": pack(">4HI2H4I", 1, 0, 1, 0, 32, 2, 1, 32, 0, 0, len(variation)) + variation,
        b"head": pack(">4I2H16x9h", 1 << 16, 0, 0, 0x5F0F3CF5, 0, 1000, 0, 0, 500, 700, *[0] * 5),
        b"hhea": pack(">I2h26xH", 1 << 16, 850, -150, 2),
        b"hmtx": pack(">4H", 200, 0, 200, 0),
        b"loca": pack(">3H", 0, 0, len(bar) // 2),
        b"maxp": pack(">I3H22x", 1 << 16, 2, 4, 1),
        b"name": pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name,
    }


def write_font(path):
    """As TrueType, or as WOFF if the name says so."""
    tables, woff = font_tables(), path.endswith(".woff")
    start = 44 + 20 * len(tables) if woff else 12 + 16 * len(tables)
    directory = body = b""
    for tag, table in tables.items():
        stored = min(table, zlib.compress(table), key=len) if woff else table
        sizes = (start + len(body), len(stored))
        fields = (*sizes, len(table), 0) if woff else (0, *sizes)
        directory += tag + struct.pack(f">{len(fields)}I", *fields)
        body += stored + b"\0" * (-len(stored) % 4)
    unpacked = 12 + sum(16 + len(table) + -len(table) % 4 for table in tables.values())
    header = struct.pack(">IH6x", 1 << 16, len(tables))
    if woff:
        fields = (b"wOFF", 1 << 16, start + len(body), len(tables), unpacked)
        header = struct.pack(">4s2IH2xI24x", *fields)
    return write(path, header + directory + body)


def installed(pattern):
    return subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True)


@pytest.mark.parametrize("path", ["bar.ttf", "bar.woff"])
@pytest.mark.parametrize("weight, width", [("thin", 10), (430, 26.5), ("black", 50)])
@pytest.mark.unsanitized
def test_a_variable_font_file_takes_any_weight(path, weight, width):
    picture = drawn(words("I", 100, font=write_font(path), weight=weight))
    assert picture[100, :, 0].sum() / 255 == pytest.approx(width, abs=0.3)


@pytest.mark.parametrize("family", ["Liberation Serif", "Inter"])
def test_a_font_file_draws_as_its_family_does(family):
    source = installed(family + ":bold")
    copy = shutil.copy(source, "brand" + source[-4:])
    subprocess.run(["woff2_compress", copy], check=True, capture_output=True)
    wanted = drawn(words("AVfi 北", 60, font=family, weight="bold"))
    for path in (copy, "brand.woff2"):
        assert (drawn(words("AVfi 北", 60, font=path, weight="bold")) == wanted).all()


def test_a_font_file_with_one_weight_says_so_when_it_is_given_another():
    def noted(*layers):
        return "has only the weight 400" in fx(scene(*layers), "o.png").stderr

    static = str(installed("Liberation Serif"))
    assert noted(words("I", 60, font=static, weight="bold"))
    assert noted({"effect": "gauge", "font": static, "weight": 700})
    assert not noted(
        words("I", 60, font=static),
        words("I", 60, font=static, weight="regular"),
        words("I", 60, font=write_font("bar.ttf"), weight="bold"),
        {"effect": "gauge", "font": static},
    )
    label = ["ping", "--size=320x180", "--label=Here", f"--set=label.font={static}", "o.png"]
    assert "weight" not in fx(*label).stderr
    assert "only the weight" in fx(*label, "--set=label.weight=black").stderr


@pytest.mark.unsanitized
def test_a_font_file_reaches_no_other_layer_or_job():
    own, plain = words("I", 100, font=write_font("bar.ttf")), words("I", 100)
    wanted = drawn(plain)
    assert (drawn(own) != wanted).any()
    assert (drawn({**own, "opacity": 0}, plain) == wanted).all()
    assert "U+10FFF0" in refused(
        scene({**own, "text": "\U0010fff0"}, {"text": "\U0010fff0"}), "o.png"
    )
    sources = scene(own, name="own.json"), scene(plain, name="plain.json")
    write("b.json", json.dumps({"jobs": [{"source": s, "output": s + ".png"} for s in sources]}))
    fx("batch", "b.json")
    assert (decode("plain.json.png")[0, ..., :3] == wanted).all()


def test_a_font_file_lies_beside_its_preset_and_its_manifest_knows_it():
    write_font("talk/fonts/bar.ttf")
    scene(words("I", 100, font="fonts/bar.ttf"), name="talk/a.json", duration=1, fps=1)
    fx("talk/a.json", "a.fxhash")
    fx("talk/a.json", "--set=text.font=talk/fonts/bar.ttf", "talk/b.fxhash")
    fx("verify", "../a.fxhash", "b.fxhash", cwd="talk")
    shutil.copy(installed("Liberation Serif"), "talk/fonts/bar.ttf")
    assert "bar.ttf has changed" in fx("verify", "a.fxhash", status=3).stderr


@pytest.mark.parametrize("kept", [None, 0, 100, 0.5, 0.98])
def test_a_font_file_that_is_missing_or_damaged(kept):
    whole = open(installed("Liberation Serif"), "rb").read()
    if kept is not None:
        write("brand.ttf", whole[: int(kept * len(whole) if kept < 1 else kept)])
    message = refused(scene({"text": "a"}, {"text": "a", "font": "brand.ttf"}), "o.png")
    assert "a.json:3: font: " in message and "brand.ttf" in message


def logo(path, paper):
    """A gold square beside a navy one."""
    image = Image.new("RGBA", SIZE, paper)
    ImageDraw.Draw(image).rectangle((48, 48, 143, 143), "gold")
    ImageDraw.Draw(image).rectangle((240, 48, 335, 143), "navy")
    (image.convert("RGB") if path.endswith("jpg") else image).save(path)
    return path


def test_tint_keeps_alpha():
    picture = drawn({"image": logo("a.png", "#ff000080"), "tint": "#00ff00"})
    assert [tuple(picture[100, x]) for x in (10, 100, 300)] == [(0, 128, 0)] + [(0, 255, 0)] * 2


@pytest.mark.parametrize("path, paper", [("a.png", "white"), ("a.jpg", "white"), ("a.png", "teal")])
def test_tint_takes_a_logo_off_its_background(path, paper):
    tinted = {"image": logo(path, paper), "tint": "lime"}
    assert np.abs(drawn(tinted) - drawn({**tinted, "image": logo("b.png", 0)})).mean() < 0.5
    assert drawn(tinted, {"image": path})[10, 10].max() > 100


def test_a_shaders_own_tint_and_image_stay_its_own():
    code = "void mainImage(out vec4 c, vec2 p) { c = texture(image, vec2(0.5)) * tint; }"
    write("a.frag", "uniform float tint; uniform sampler2D image;\n" + code)
    Image.new("RGB", (2, 2), "red").save("red.png")
    layers = {"image": logo("a.png", "white")}, {"shader": "a.frag", "box": [0, 0, 20, 20]}
    picture = drawn(*layers, args=["--tint=0.4", "--set=image=red.png"])
    assert [tuple(picture[at, at]) for at in (10, 100)] == [(102, 0, 0), (255, 215, 0)]


def test_an_image_layers_file_can_be_set_by_id():
    layer = {"image": logo("a.png", "white"), "id": "logo"}
    wanted = drawn({"image": logo("b.png", "teal")})
    assert (drawn(layer, args=["--set=logo.image=b.png"]) == wanted).all()
    assert "c.png" in refused("a.json", "--set=logo.image=c.png", "o.png")


@pytest.mark.parametrize(
    "kind, keys",
    [
        ("text", "color font weight align font-size max-font-size line-height plate text"),
        ("image", "fit tint align image"),
    ],
)
def test_info_explains_the_layers(kind, keys):
    info = fx_json("info", kind)
    assert (info["kind"], [each["name"] for each in info["parameters"]]) == ("layer", keys.split())
    table = fx("info", kind).stdout.decode()
    assert all(each["description"] in table for each in info["parameters"]) and "box" in table
    logo("logo.png", "white")
    assert still(write("a.yaml", fx("info", kind, "--yaml").stdout))[..., :3].max() > 200
    assert "not an effect" in refused("info", kind, "--source")
