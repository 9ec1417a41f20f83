"""Images look as Chromium shows the same files."""

import io
import json
import os
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps
from support import PROGRAM, decode, fx, photo, psnr, refused, still, write

SIZE = WIDTH, HEIGHT = 64, 48
PROFILES = Path("/usr/share/color/icc")
P3_POINTS = (31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
SRGB_POINTS = (31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)


def shown_alone(path):
    return still("blink", "--opacity=0", f"--image=./{path}", "--background=#f0f", size=None)[
        ..., :3
    ]


def patches(mode="RGB"):
    """Flat 16-pixel squares, so that lossy formats keep their colours."""
    colors = np.random.default_rng(3).integers(0, 256, (3, 4, 4), np.uint8)
    colors[0] = [(234, 51, 35, 255), (0, 0, 0, 255), (255, 255, 255, 255), (20, 20, 20, 255)]
    picture = Image.fromarray(colors).resize(SIZE, Image.NEAREST)
    return picture if mode == "RGBA" else picture.convert("RGB").convert(mode)


def saved(picture, kind, profile=None, **options):
    if profile:
        options["icc_profile"] = (PROFILES / profile).read_bytes()
    file = io.BytesIO()
    picture.save(file, kind, **{"quality": 98, "subsampling": 0, "lossless": True, **options})
    return file.getvalue()


def chunk(kind, data):
    body = kind.encode() + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))


def png(samples, depth, color_type, **chunks):
    """A PNG of any depth, from samples indexed by row, column and perhaps channel."""
    rows = np.array(samples).reshape(HEIGHT, -1).astype(">u2").view(np.uint8)
    bits = np.unpackbits(rows, axis=1).reshape(HEIGHT, -1, 16)[..., 16 - depth :]
    data = b"".join(b"\0" + np.packbits(row).tobytes() for row in bits)
    head = struct.pack(">IIBBBBB", *SIZE, depth, color_type, 0, 0, 0)
    parts = {"IHDR": head, **chunks, "IDAT": zlib.compress(data), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts.items())


def tagged(**chunks):
    return png(patches(), 8, 2, **chunks)


def words(*numbers):
    return struct.pack(f">{len(numbers)}I", *numbers)


def iccp(profile):
    return b"name\0\0" + zlib.compress((PROFILES / profile).read_bytes())


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags


def avif(options="", mode="RGB"):
    patches(mode).save("source.png")
    command = f"avifenc --min 0 --max 0 --speed 10 {options} source.png made.avif"
    subprocess.run(command.split(), check=True, capture_output=True)
    return Path("made.avif").read_bytes()


def bmp_with_profile(profile):
    pixels, icc = np.array(patches())[::-1, :, ::-1].tobytes(), (PROFILES / profile).read_bytes()
    info = struct.pack(
        "<IiiHH40x4s52xII4x", 124, *SIZE, 1, 24, b"DEBM", 124 + len(pixels), len(icc)
    )
    return struct.pack("<2sI4xI", b"BM", 138 + len(pixels) + len(icc), 138) + info + pixels + icc


ADOBE, GREY = "colord/AdobeRGB1998.icc", "ghostscript/sgray.icc"
CMYK = "ghostscript/default_cmyk.icc"
LEVELS = np.array(patches("L")).astype(int)
DEEP = np.array(patches("RGBA")).astype(int) * 257

FILES = {
    "png-icc": lambda: saved(patches("RGBA"), "png", ADOBE),
    "png-icc-d50": lambda: saved(patches(), "png", "colord/ProPhotoRGB.icc"),
    "png-icc-palette": lambda: saved(patches("P"), "png", ADOBE),
    "png-icc-grey": lambda: saved(patches("L"), "png", GREY),
    "png-icc-grey-on-rgb": lambda: saved(patches(), "png", GREY),
    "png-icc-broken": lambda: tagged(iCCP=b"name\0\0" + zlib.compress(b"nonsense" * 40)),
    "png-icc-16": lambda: png(DEEP, 16, 6, iCCP=iccp(ADOBE)),
    "png-icc-over-gamma": lambda: tagged(iCCP=iccp(ADOBE), gAMA=words(100000)),
    "png-icc-and-srgb": lambda: tagged(iCCP=iccp(ADOBE), sRGB=b"\0"),
    "png-gamma-1.0": lambda: tagged(gAMA=words(100000)),
    "png-gamma-1.8": lambda: tagged(gAMA=words(55556)),
    "png-gamma-2.15": lambda: tagged(gAMA=words(46500)),
    "png-gamma-2.2": lambda: tagged(gAMA=words(45455)),
    "png-gamma-grey": lambda: png(LEVELS, 8, 0, gAMA=words(100000)),
    "png-gamma-16": lambda: png(DEEP[..., :3] // 37, 16, 2, gAMA=words(100000)),
    "png-chrm-alone": lambda: tagged(cHRM=words(*P3_POINTS)),
    "png-chrm-p3": lambda: tagged(gAMA=words(45455), cHRM=words(*P3_POINTS)),
    "png-chrm-srgb": lambda: tagged(gAMA=words(45455), cHRM=words(*SRGB_POINTS)),
    "png-chrm-zero": lambda: tagged(gAMA=words(100000), cHRM=bytes(32)),
    "png-srgb-over-gamma": lambda: tagged(sRGB=b"\0", gAMA=words(100000)),
    "png-cicp-p3": lambda: tagged(cICP=bytes([12, 13, 0, 1])),
    "png-cicp-709": lambda: tagged(cICP=bytes([1, 1, 0, 1])),
    "png-cicp-2020": lambda: tagged(cICP=bytes([9, 14, 0, 1])),
    "png-cicp-linear": lambda: tagged(cICP=bytes([1, 8, 0, 1])),
    "png-cicp-narrow": lambda: tagged(cICP=bytes([12, 13, 0, 0])),
    "png-cicp-pq": lambda: png(LEVELS, 8, 0, cICP=bytes([9, 16, 0, 1])),
    "png-cicp-hlg": lambda: png(LEVELS, 8, 0, cICP=bytes([9, 18, 0, 1])),
    "png-cicp-over-icc": lambda: tagged(cICP=bytes([12, 13, 0, 1]), iCCP=iccp(ADOBE)),
    "png-trns-1": lambda: png(LEVELS >> 7, 1, 0, tRNS=b"\0\1"),
    "png-trns-1-black": lambda: png(LEVELS >> 7, 1, 0, tRNS=b"\0\0"),
    "png-trns-2": lambda: png(LEVELS >> 6, 2, 0, tRNS=b"\0\1"),
    "png-trns-4": lambda: png(LEVELS >> 4, 4, 0, tRNS=b"\0\1"),
    "png-trns-16": lambda: png(LEVELS * 257, 16, 0, tRNS=b"\x14\x14"),
    "png-trns-rgb": lambda: tagged(tRNS=b"\0\x14" * 3),
    "png-trns-palette": lambda: png(LEVELS >> 7, 1, 3, PLTE=b"\0\x80\xffabc", tRNS=b"\x60"),
    "png-exif": lambda: saved(patches(), "png", exif=exif(6)),
    "png-exif-mirror": lambda: tagged(eXIf=exif(7).tobytes()[6:]),
    "jpeg-icc": lambda: saved(patches(), "jpeg", ADOBE),
    "jpeg-icc-grey": lambda: saved(patches("L"), "jpeg", GREY),
    "jpeg-cmyk": lambda: saved(patches("CMYK"), "jpeg"),
    "jpeg-cmyk-icc": lambda: saved(patches("CMYK"), "jpeg", CMYK),
    "jpeg-420": lambda: saved(photo(*SIZE), "jpeg", subsampling=2, progressive=True),
    "webp-icc": lambda: saved(patches("RGBA"), "webp", ADOBE),
    "webp-lossy": lambda: saved(photo(*SIZE), "webp", lossless=False),
    "gif": lambda: saved(patches("P"), "gif", transparency=0),
    "bmp": lambda: saved(patches(), "bmp"),
    "bmp-1": lambda: saved(patches("1"), "bmp"),
    "bmp-palette": lambda: saved(patches("P"), "bmp"),
    "bmp-icc": lambda: bmp_with_profile(ADOBE),
    "avif": lambda: avif(),
    "avif-icc": lambda: avif(f"--icc {PROFILES / ADOBE}"),
    "avif-p3": lambda: avif("--cicp 12/13/1 --depth 10"),
    "avif-709": lambda: avif("--cicp 1/1/1 --range limited"),
    "avif-pq": lambda: avif("--cicp 9/16/9 --depth 10", mode="L"),
    "avif-turned": lambda: avif("--irot 1 --imir 1"),
}


@pytest.mark.parametrize("name", FILES)
def test_as_in_chromium(name, chromium):
    write("image", FILES[name]())
    page = write("page.html", '<body style="margin: 0; background: #f0f"><img src="image">')
    chromium.get(Path(page).resolve().as_uri())
    shown = chromium.execute_script("return [document.images[0].width, document.images[0].height]")
    screenshot = Image.open(io.BytesIO(chromium.get_screenshot_as_png())).convert("RGB")
    wanted = np.array(screenshot.crop((0, 0, *shown)))
    drawn = shown_alone("image")
    assert drawn.shape == wanted.shape
    # Chromium's own CMYK tables and its tone curve for HDR are slightly different.
    assert np.abs(drawn - wanted).max() <= (5 if name.endswith(("cmyk-icc", "pq")) else 2)


@pytest.mark.threads
def test_every_kind_in_parallel_jobs():
    """The sanitizers skip the tests with a browser, and so meet the files here."""
    layers = [{"image": "./" + write(name, make())} for name, make in FILES.items()]
    write("all.json", json.dumps({"size": "32x24", "layers": layers}))
    write(
        "batch.yaml", "jobs: [{source: all.json, output: a.png}, {source: all.json, output: b.png}]"
    )
    fx("batch", "batch.yaml")
    assert (decode("a.png") == decode("b.png")).all()


def test_the_purest_red_of_srgb_in_display_p3():
    write("a.png", FILES["png-cicp-p3"]())
    assert tuple(shown_alone("a.png")[0, 0]) == (255, 0, 0)


@pytest.mark.unsanitized
def test_an_srgb_profile_changes_no_pixel():
    for profile in ("colord/sRGB.icc", "ghostscript/srgb.icc"):
        write("a.png", saved(photo(), "png", profile))
        assert (shown_alone("a.png") == np.array(photo())).all()


@pytest.mark.parametrize(
    "name, like",
    [
        ("a.tif[compression=lzw,tile,bigtiff]", "png-icc"),
        ("a.tif", "png-icc-16"),
        ("a.tif", "png-exif"),
        ("a.tif", "jpeg-cmyk-icc"),
        ("a.heic[lossless]", "png-icc"),
        ("a.avif[lossless,effort=0]", "png-icc"),
    ],
)
def test_what_chromium_does_not_show_looks_like_its_source(name, like):
    subprocess.run(["vips", "copy", write("source", FILES[like]()), name], check=True)
    difference = shown_alone(name.split("[")[0]) - shown_alone("source")
    assert np.abs(difference[8::16, 8::16]).max() <= (0 if "tif" in name else 4)


@pytest.mark.parametrize("space", ["lab", "labs", "scrgb"])
def test_tiffs_in_other_spaces(space):
    patches().save("a.png")
    subprocess.run(["vips", "colourspace", "a.png", "a.tif", space], check=True)
    difference = shown_alone("a.tif") - np.array(patches())
    assert np.abs(difference).max() <= 1


def test_a_tiff_of_measurements_is_refused():
    Image.new("F", SIZE, 0.5).save("a.tif")
    assert "no agreed range" in refused("radar", "--image=a.tif", "o.mp4")


@pytest.mark.parametrize("kind", ["gif", "png", "webp", "tiff"])
@pytest.mark.sanitize_only("gif", "png")
def test_the_first_of_several_frames_is_shown_with_a_note(kind):
    red, blue = (Image.new("RGB", SIZE, color) for color in ("red", "blue"))
    write("a", saved(red, kind, save_all=True, append_images=[blue]))
    write("b", saved(red, kind))
    assert (shown_alone("a") == (255, 0, 0)).all()
    assert "the first is shown" in fx("blink", "--image=./a", "a-out.png").stderr
    assert "the first is shown" not in fx("blink", "--image=./b", "b-out.png").stderr


@pytest.mark.parametrize("kind", ["png", "jpg", "webp", "gif", "bmp", "tif", "avif", "heic"])
def test_a_file_that_is_cut_short(kind):
    photo().save("whole.bmp" if kind == "bmp" else "source.png")
    if kind != "bmp":
        subprocess.run(["vips", "copy", "source.png", f"whole.{kind}"], check=True)
    whole = Path(f"whole.{kind}").read_bytes()
    for length in (20, len(whole) * 2 // 3):
        write("cut", whole[:length])
        message = refused("radar", "--image=./cut", "o.mp4")
        assert "cut'" in message and message.count("\n") == 1


def test_a_jpeg_with_a_hole_is_refused_and_one_with_padding_is_not():
    whole = saved(photo(), "jpeg")
    write("hole.jpg", whole[: len(whole) // 2] + whole[-2:])
    assert "damaged" in refused("radar", "--image=hole.jpg", "o.mp4")
    write("padded.jpg", whole.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1))
    assert (shown_alone("padded.jpg") == shown_alone(write("whole.jpg", whole))).all()


def test_the_limit_is_checked_before_any_pixel():
    header = chunk("IHDR", struct.pack(">IIBBBBB", 10001, 10000, 8, 2, 0, 0, 0))
    write("a.png", tagged()[:8] + header + tagged()[33:])
    assert "10001x10000, past the limit" in refused("radar", "--image=a.png", "o.mp4")


@pytest.mark.parametrize("kind", ["pdf", "ppm", "eps", "ico"])
def test_other_formats_reach_no_decoder(kind):
    write("a.png", saved(patches(), kind))
    assert "is not a PNG, JPEG" in refused("radar", "--image=a.png", "o.mp4")


def test_a_jpeg_shrunk_while_it_is_decoded_is_as_good():
    write("a.jpg", saved(photo(1283, 1925), "jpeg", exif=exif(6)))
    upright = ImageOps.exif_transpose(Image.open("a.jpg"))
    for size in ((96, 64), (192, 128), (384, 256)):
        drawn = still("blink", "--opacity=0", "--image=a.jpg", size=size)
        assert psnr(drawn, np.array(upright.resize(size, Image.BICUBIC))) > 38


@pytest.mark.unsanitized
@pytest.mark.parametrize("kind, count", [("jpg", 30), ("png", 10)])
def test_thumbnails_do_not_keep_their_photos(kind, count):
    patches().resize((4000, 3000), Image.NEAREST).save(f"0.{kind}", compress_level=1)
    for i in range(1, count):
        os.link(f"0.{kind}", f"{i}.{kind}")
    layers = [{"image": f"{i}.{kind}", "box": [60 * i, 0, 60, 45]} for i in range(count)]
    write("a.json", json.dumps({"layers": layers}))
    subprocess.run(["time", "-f%M", "-okilobytes", PROGRAM, "a.json", "o.png"], check=True)
    assert int(Path("kilobytes").read_text()) < 400_000
    assert np.abs(decode("o.png")[0, 7, 60 * count - 53, :3] - (234, 51, 35)).max() <= 2


@pytest.mark.unsanitized
def test_libvips_is_loaded_only_for_an_image_and_named_in_its_manifest():
    patches().save("a.png")
    for image in ([], ["--image=a.png"]):
        done = fx("blink", *image, "--size=32x24", "o.fxhash", env={"LD_DEBUG": "files"})
        assert ("libvips" in done.stderr) == bool(image)
        assert ("libvips" in Path("o.fxhash").read_text()) == bool(image)
        os.remove("o.fxhash")
