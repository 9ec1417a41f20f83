"""Image and text layers."""

import os
import re

import numpy as np
import pytest
from PIL import Image, ImageOps
from support import decode, fx, laid_on, photo, psnr, refused, still, write


def image_layer(path, *args, keys="", size=(160, 90)):
    write("scene.yaml", "size: %dx%d\n" % size + f"layers: [{{image: {path}, {keys}}}]")
    return still("scene.yaml", "--background=ff00ff", *args, size=size)


@pytest.mark.parametrize(
    "name, mode",
    [("png", mode) for mode in ("RGB", "RGBA", "P", "L", "LA", "1")]
    + [("jpg", "RGB"), ("jpg", "L"), ("jpg", "CMYK"), ("webp", "RGB"), ("webp", "RGBA")],
)
def test_kinds_of_image(name, mode):
    picture = photo(160, 90)
    picture.putalpha(Image.linear_gradient("L").resize(picture.size))
    picture.convert(mode).save(f"a.{name}", quality=95, subsampling=0, lossless=mode == "RGBA")
    wanted = laid_on(np.array(Image.open(f"a.{name}").convert("RGBA")), (255, 0, 255))
    os.rename(f"a.{name}", "misnamed.png")
    assert psnr(image_layer("misnamed.png"), wanted) > (48 if name == "png" else 41)


def test_sixteen_bits():
    ramp = np.tile(np.linspace(0, 65535, 160).astype(np.uint16), (90, 1))
    Image.fromarray(ramp).save("a.png")
    assert np.abs(image_layer("a.png")[..., 1] - np.round(ramp / 257)).max() <= 1


@pytest.mark.parametrize(
    "name, orientation", [("jpg", turn) for turn in range(2, 9)] + [("webp", 6), ("webp", 7)]
)
def test_exif_rotation(name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo(96, 64).save(f"a.{name}", exif=exif, quality=95, subsampling=0, lossless=True)
    wanted = np.array(ImageOps.exif_transpose(Image.open(f"a.{name}")))
    assert psnr(still("blink", "--opacity=0", "--image", f"a.{name}", size=None), wanted) > 40


def test_svg_is_drawn_sharp_at_the_size_it_is_shown():
    write(
        "a.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9">'
        '<rect width="8" height="9" fill="#00ff00" opacity="0.5"/></svg>',
    )
    row = image_layer("a.svg")[45, :, :3]
    assert np.abs(row[:80] - (127, 128, 127)).max() <= 1 and (row[80:] == (255, 0, 255)).all()


@pytest.mark.unsanitized
def test_fits():
    square = np.zeros((40, 40, 3), np.uint8)
    square[:5] = 255
    Image.fromarray(square).save("a.png")
    corner_and_top = {
        "contain": [(255, 0, 255), (255, 255, 255)],
        "cover": [(0, 0, 0), (0, 0, 0)],
        "stretch": [(255, 255, 255), (255, 255, 255)],
    }
    for fit, wanted in corner_and_top.items():
        picture = image_layer("a.png", keys=f"fit: {fit}")
        assert [tuple(picture[2, x, :3]) for x in (2, 80)] == wanted


def test_scaling_down_is_clean():
    stripes = np.zeros((630, 1120, 4), np.uint8)
    stripes[:, ::2] = 255  # between these lie clear pixels, whose black must not show
    Image.fromarray(stripes).save("a.png")
    assert np.abs(image_layer("a.png")[5:-5, 5:-5, :3] - (255, 128, 255)).max() <= 3


@pytest.mark.unsanitized
def test_a_marquee_marks_the_pixels_of_a_screenshot():
    Image.new("RGB", (801, 500), "black").save("shot.png")
    for scale, size in ((1, []), (2, ["--size=1602x1000"])):
        fx("dash-rect", "--image=shot.png", "--box=410,220,300,80", "--fps=5", *size, "o.gif")
        clip = decode("o.gif")
        assert clip.shape[1:3] == (500 * scale, 801 * scale)
        rows, columns = np.nonzero(clip[..., :3].max(axis=(0, 3)) > 100)
        edges = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / scale
        assert np.abs(edges - (410, 220, 710, 300)).max() <= 6


@pytest.mark.parametrize("content", [b"", b"#EXTM3U\nother.png\n" * 9, "truncated"])
def test_bad_images(content):
    photo().save("a.png")
    write("a.png", open("a.png", "rb").read()[:2000] if content == "truncated" else content)
    assert "'a.png'" in refused("radar", "--image=a.png", "o.mp4")


def test_an_image_must_be_a_plain_file():
    os.mkfifo("a.png")
    assert "not a plain file" in refused("radar", "--image=a.png", "o.mp4")


def ink(text, keys="", **options):
    layer = f"{{text: {text}, box: [20, 20, 280, 50], color: white, {keys}}}"
    write("text.yaml", f"size: 320x90\nbackground: black\nlayers: [{layer}]")
    return still("text.yaml", size=(320, 90), **options)[..., :3]


@pytest.mark.parametrize(
    "text",
    ["北区 · North zone", "المنطقة الشمالية", "Ệçå Ṑĝ", "A sentence that is far too long " * 4],
)
@pytest.mark.unsanitized
def test_text_fills_its_box_and_stays_in_it(text):
    rows, columns, _ = np.nonzero(ink(text))
    assert 20 <= rows.min() and rows.max() < 70 and 20 <= columns.min() and columns.max() < 300
    assert np.ptp(rows) > 28 or np.ptp(columns) > 240


@pytest.mark.parametrize("text", ["Hi", "نعم"])
@pytest.mark.unsanitized
def test_alignment(text):
    left, centre, right = (
        np.nonzero(ink(text, f"align: {side}"))[1] for side in ("left", "centre", "right")
    )
    assert left.min() < 28 and right.max() > 292 and abs(centre.min() + centre.max() - 320) < 8


@pytest.mark.unsanitized
def test_font_and_weight():
    assert ink("Hi", "weight: light").sum() < ink("Hi").sum() < ink("Hi", "weight: 800").sum()
    assert (ink("Hi", "font: Noto Serif") != ink("Hi")).any()


def test_text_is_never_markup():
    assert np.ptp(np.nonzero(ink("'<b>i</b>'"))[1]) > 100


@pytest.mark.unsanitized
def test_the_users_font_settings_change_nothing():
    edit = '<edit name="%s"><bool>%s</bool></edit>'
    rules = edit % ("antialias", "false") + edit % ("embolden", "true")
    write("fonts.conf", f'<fontconfig><match target="font">{rules}</match></fontconfig>')
    env = {"FONTCONFIG_FILE": os.path.abspath("fonts.conf"), "LANG": "ja_JP", "LANGUAGE": "ja"}
    assert (ink("直 Hi", env=env) == ink("直 Hi")).all()


def test_default_text_shows_on_a_light_background():
    write("text.yaml", "layers: [{text: Hi}]")
    assert still("text.yaml", "--background=white")[..., :3].min() < 60


@pytest.mark.parametrize(
    "keys, pattern",
    [('text: "a\\U0010FFF0"', r"U\+10FFF0"), ("text: a, font: Intre", "did you mean 'Inter'")],
)
def test_text_that_cannot_be_drawn(keys, pattern):
    write("text.yaml", f"layers:\n- {{{keys}}}")
    assert re.search("text.yaml:2: .*" + pattern, refused("text.yaml", "o.png"))


def test_a_scenes_words_can_be_set_by_id():
    assert (ink("Old", "id: title") != ink("New")).any()
    write("a.yaml", open("text.yaml").read().replace("New", "Old, id: title"))
    assert (still("a.yaml", "--set=title.text=New", size=(320, 90))[..., :3] == ink("New")).all()
    assert "title.text=" in refused("a.yaml", "--text=New", "o.png")


def test_emoji_keep_their_colours_and_size():
    picture = ink("🟥")
    rows, _ = np.nonzero(picture[..., 0] - picture[..., 2] > 100)
    assert np.ptp(rows) > 30
