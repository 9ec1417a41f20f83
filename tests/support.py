"""Running the real program, and decoding what it writes."""

import functools
import io
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("FXRENDER", ROOT / "build" / "fxrender")).resolve()


def fx(*args, status=0, env=None, **options):
    """Runs fxrender and checks its exit status. `stdout` is bytes and `stderr` text."""
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(
        [PROGRAM, *map(str, args)],
        stderr=subprocess.PIPE,
        env={**os.environ, **(env or {})},
        timeout=options.pop("timeout", 300),
        **options,
    )
    done.stderr = done.stderr.decode(errors="replace")
    assert done.returncode == status, done.stderr
    return done


def refused(*args, status=2, **options):
    """Checks that a run fails and leaves the folder as it was. Returns the message."""
    before = sorted(os.listdir())
    message = fx(*args, status=status, **options).stderr
    assert sorted(os.listdir()) == before
    return message


def fx_json(*args, **options):
    return json.loads(fx(*args, "--json", **options).stdout)


@functools.cache
def catalogue():
    return fx_json("list")


def built_ins(kind):
    return [entry["name"] for entry in catalogue() if entry["kind"] == kind]


def golden_manifests():
    """Versions of Inter draw differently, so those with text may have a twin for this one."""
    version = subprocess.check_output(["fc-match", "-f", "%{fontversion}", "Inter"], text=True)
    golden, twins = ROOT / "tests" / "golden", ROOT / "tests" / f"golden-inter-{version}"
    paths = sorted(golden.rglob("*.fxhash"))
    return [twins / path.name if (twins / path.name).exists() else path for path in paths]


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def as_frames(data, width, height):
    return np.frombuffer(data, np.uint8).reshape(-1, height, width, 4).astype(np.int16)


def frames(*args, size=(160, 90), **options):
    """The rendered frames, indexed by frame, row, column and RGBA channel."""
    done = fx(*args, "--size", "%dx%d" % size, "--format", "rgba", "-", **options)
    return as_frames(done.stdout, *size)


def still(*args, size=(160, 90), **options):
    """One frame, indexed by row, column and RGBA channel."""
    sized = ["--size", "%dx%d" % size] if size else []
    done = fx(*args, *sized, "--format", "png", "-", **options)
    return np.array(Image.open(io.BytesIO(done.stdout)).convert("RGBA")).astype(np.int16)


def render_all(source, variants, size=(160, 90), **shared):
    """The frames of each variant, a dict of settings. A batch starts up and compiles only once."""
    jobs = [{"source": source, "size": size, **shared, **keys} for keys in variants]
    listed = [
        {**job, "size": "%dx%d" % job["size"], "output": f"{index}.rgba"}
        for index, job in enumerate(jobs)
    ]
    fx("batch", write("jobs.json", json.dumps({"jobs": listed})), "--jobs", 1)
    clips = []
    for index, job in enumerate(jobs):
        clips.append(as_frames(Path(f"{index}.rgba").read_bytes(), *job["size"]))
        os.remove(f"{index}.rgba")
    return clips


def peak_megabytes(*args, env=None):
    """Measured by GNU time: a child of this process would start with this one's peak."""
    report = subprocess.run(
        ["time", "--format=%M", PROGRAM, "--quiet", *map(str, args)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env={**os.environ, "GLIBC_TUNABLES": "", **(env or {})},  # not scripts/test's huge pages
        check=True,
    )
    return int(report.stderr.split()[-1]) / 1024


def assert_twins_agree(*presets):
    """The renderer gives the same frames as one that draws every pixel afresh, in another order."""
    report = subprocess.check_output([Path(PROGRAM).with_name("twin"), *presets], text=True)
    assert report.count(" frames\n") == report.count("\n") == len(presets), report


def probe(path):
    """ffprobe's account of the stream, with the container's under "format"."""
    command = "ffprobe -v error -count_frames -show_streams -show_format -of json".split()
    found = json.loads(subprocess.check_output([*command, f"file:{path}"]))
    return {**found["streams"][0], "format": found["format"]}


def decode_with_ffmpeg(path):
    # FFmpeg's own VP9 decoder drops alpha.
    decoder = ["-c:v", "libvpx-vp9"] if b"V_VP9" in Path(path).read_bytes()[:4096] else []
    output = "-sws_flags accurate_rnd+full_chroma_int -fps_mode passthrough -pix_fmt rgba"
    # Each PAM picture tells its size, which spares a run of ffprobe.
    data = subprocess.check_output(
        ["ffmpeg", "-v", "error", *decoder, "-i", f"file:{path}"]
        + [*output.split(), "-c:v", "pam", "-f", "image2pipe", "-"]
    )
    header = re.match(rb"P7\nWIDTH (\d+)\nHEIGHT (\d+)\n.*?ENDHDR\n", data, re.S)
    width, height = int(header[1]), int(header[2])
    pictures = np.frombuffer(data, np.uint8).reshape(-1, header.end() + width * height * 4)
    return pictures[:, header.end() :].astype(np.int16).reshape(-1, height, width, 4)


def decode_with_pillow(path):
    with Image.open(path) as image:
        pictures = [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]
    return np.stack(pictures).astype(np.int16)


def decode(path):
    pillow = Path(path).suffix in (".webp", ".apng", ".png")
    return decode_with_pillow(path) if pillow else decode_with_ffmpeg(path)


def psnr(a, b):
    """In dB, over red, green and blue."""
    difference = np.subtract(a[..., :3], b[..., :3], dtype=np.float32)
    error = np.square(difference, out=difference).mean(dtype=float)
    return 10 * np.log10(255**2 / max(error, 1e-9))


def laid_on(pixels, color):
    """Straight-alpha pixels over a flat RGB colour."""
    alpha = pixels[..., 3:] / 255
    return pixels[..., :3] * alpha + np.array(color) * (1 - alpha)


def luminance(pixels):
    channels = np.asarray(pixels)[..., :3] / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ np.array([0.2126, 0.7152, 0.0722])


def contrast(pixels, background):
    """WCAG's ratio, from 1 to 21."""
    a, b = luminance(pixels) + 0.05, luminance(background) + 0.05
    return np.maximum(a / b, b / a)


def photo(width=320, height=180, seed=1):
    """A picture with what makes photos hard: smooth colour, detail at every scale, and grain."""
    random = np.random.default_rng(seed)
    total = np.zeros((height, width, 3))
    for cells, strength in ((3, 110), (9, 45), (40, 18), (160, 8)):
        field = random.integers(0, 256, (cells, cells * 2, 3), np.uint8)
        smooth = Image.fromarray(field).resize((width, height), Image.BICUBIC)
        total += (np.array(smooth) / 127.5 - 1) * strength
    grain = random.normal(0, 2, (height, width, 1))
    return Image.fromarray(np.clip(115 + total * 0.7 + grain, 0, 255).astype(np.uint8))


def captured_shaders(folder):
    """The stage and the text of each different shader that Mesa has saved there."""
    found = set()
    for path in Path(folder).glob("*.shader_test"):
        parts = re.split(r"^\[(vertex|fragment) shader\]\n", path.read_text(), flags=re.M)
        found.update(zip(parts[1::2], parts[2::2]))
    return sorted(found)


def start_chromium(*more_flags):
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = """headless use-angle=swiftshader enable-unsafe-swiftshader disable-quic no-first-run
        disable-background-networking disable-component-update disable-sync hide-scrollbars
        force-color-profile=srgb allow-file-access-from-files disable-dev-shm-usage"""
    for flag in flags.split() + list(more_flags) + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
