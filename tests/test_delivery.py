"""Size budgets, destinations, and playing in a real browser."""

import io
import os
import re

import numpy as np
import pytest
from PIL import Image
from support import decode, fx, photo, probe, refused, write

CLIP = ["noise-radar", "--size=480x270", "--duration=2"]


def seconds_of(path):
    if not path.endswith(".webp"):
        return float(probe(path)["format"]["duration"])
    data = open(path, "rb").read()
    starts = [match.start() for match in re.finditer(b"ANMF", data)]
    return sum(int.from_bytes(data[at + 20 : at + 23], "little") for at in starts) / 1000


@pytest.mark.unsanitized
@pytest.mark.parametrize("name", ["gif", "mp4", "webm", "webp"])
def test_a_budget_gives_up_fidelity_then_rate_then_size(name):
    path = f"o.{name}"
    fx(*CLIP, path)
    full = os.path.getsize(path)
    assert "to fit" not in fx(*CLIP, f"--max-size={full}", path).stderr
    shapes = []
    for share in (0.8, 0.2, 0.04):
        budget = int(full * share)
        assert "to fit in" in fx(*CLIP, f"--max-size={budget}", path).stderr
        assert 0.7 * budget <= os.path.getsize(path) <= budget
        assert seconds_of(path) == pytest.approx(2, abs=0.002)
        shapes.append(decode(path).shape[:3])
    assert shapes[0] == (60, 270, 480) and shapes[2][0] < 60
    assert all(count == 20 for count, _, width in shapes if width < 480)


@pytest.mark.threads
def test_a_budget_changes_only_the_output_that_needs_it():
    photo().save("photo.png")
    fx("radar", "--image=photo.png", "--duration=1", "--max-size=60k", "o.gif", "o.mp4")
    assert os.path.getsize("o.gif") <= 60000 and decode("o.mp4").shape[:3] == (30, 180, 320)


def test_an_impossible_budget_names_the_smallest_size():
    message = refused(*CLIP, "--max-size=200", "o.gif", status=1)
    smallest = int(re.search(r"smallest size reached was (\d+) bytes", message)[1])
    fx(*CLIP, f"--max-size={smallest}", "o.gif")
    assert os.path.getsize("o.gif") <= smallest
    assert "over the budget" in refused(*CLIP, "--max-size=200", "o.png", status=1)


def test_google_slides_keeps_to_1000_frames():
    fx("blink", "--preset=google-slides", "--duration=50", "--size=32x32", "o.gif")
    assert (probe("o.gif")["nb_read_frames"], seconds_of("o.gif")) == ("1000", 50)
    assert "use one of: gif" in refused("blink", "--preset=google-slides", "o.mp4")


@pytest.mark.unsanitized
def test_powerpoint_keeps_to_the_windows_decoder():
    fx("blink", "--preset=powerpoint", "--size=5120x2880", "--fps=60", "--duration=0.1", "o.mp4")
    stream = probe("o.mp4")
    assert (stream["width"], stream["avg_frame_rate"], stream["level"]) == (3840, "30/1", 51)
    assert "does not play mp4:hevc" in refused(
        "blink", "--preset=powerpoint", "--codec=hevc", "o.mp4"
    )


@pytest.mark.parametrize(
    "destination, good, bad",
    [("keynote", "mov", "webm"), ("web", "webm", "mov"), ("github", "gif", "mkv")],
)
@pytest.mark.unsanitized
def test_destinations_take_what_they_can_play(destination, good, bad):
    fx("blink", "--size=64x64", "--duration=0.1", "--preset", destination, f"o.{good}", "o.fxhash")
    assert len(decode(f"o.{good}")) == 3
    assert "does not play" in refused("blink", "--preset", destination, f"o.{bad}")


PLAY = """
const [path, isVideo, done] = arguments;
const element = document.body.appendChild(document.createElement(isVideo ? "video" : "img"));
element.onerror = () => done(null);
element.onload = () => done([element.naturalWidth, null]);
element.requestVideoFrameCallback?.(() => done([element.videoWidth, element.duration]));
Object.assign(element, {muted: true, autoplay: true, loop: true, src: path});
"""


@pytest.mark.parametrize(
    "name, background",
    [(name, "204a80") for name in ("mp4", "webm", "gif", "webp", "apng")]
    + [(name, "transparent") for name in ("webm", "gif", "webp", "apng")],
)
def test_plays_in_chromium(chromium, name, background):
    args = ["--size=320x180", "--duration=2.7", "--matte=white", "--color=white", f"o.{name}"]
    fx("blink", "--background", background, *args)
    write("page.html", '<body style="margin: 0; background: #c08040">')
    chromium.get(f"file://{os.getcwd()}/page.html")
    is_video = name in ("mp4", "webm")
    width, duration = chromium.execute_async_script(PLAY, f"o.{name}", is_video)
    assert width == 320 and duration == (pytest.approx(2.7, abs=0.002) if is_video else None)

    wanted = list(bytes.fromhex("c08040" if background == "transparent" else background))
    centres = set()
    for _ in range(50):
        shot = np.array(Image.open(io.BytesIO(chromium.get_screenshot_as_png())).convert("RGB"))
        assert np.abs(shot[10, 10].astype(int) - wanted).max() <= 3
        centres.add(tuple(shot[90, 160]))
        if len(centres) > 1:
            break
    assert len(centres) > 1, "it does not move"
