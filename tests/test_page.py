"""The live page, in Chromium's WebGL 2, against what its commands draw."""

import base64
import io
import json
import os
import random
import re
from pathlib import Path

import numpy as np
import pytest
from pages import Page, first_frame, first_frames, image_of, run_in_shell, write_batch
from PIL import Image
from selenium.webdriver import Keys
from support import built_ins, decode, fx, fx_json, laid_on, psnr, refused, still, write

SIZE = (320, 180)
SIZED = "--size=%dx%d" % SIZE


@pytest.fixture
def page(chromium):
    """Fails the test if the page logs an error."""
    chromium.get_log("browser")
    page = Page(chromium)
    page.resize(900, 600)
    yield page
    errors = [entry for entry in chromium.get_log("browser") if entry["level"] == "SEVERE"]
    page.close()
    assert errors == []


def screenshot(path="shot.png", size=(400, 250)):
    """White on the left and dark on the right, with a pattern that shows any shift."""
    width, height = size
    pixels = np.full((height, width, 3), 250, np.uint8)
    pixels[:, width // 2 :] = (20, 24, 40)
    pixels[10:20, ::7] = (200, 60, 0)
    pixels[49:152, 39:162] = 0  # an outline, which must not pass for a dark ground
    pixels[52:149, 42:159] = 250
    Image.fromarray(pixels).save(path)
    return path


def assert_alike(shown, drawn, what):
    """Two renderers differ by a level or two, and on whether a few of the globe's dots are land."""
    assert shown.shape == drawn.shape, what
    shown, drawn = (laid_on(pixels, (90, 0, 0)) for pixels in (shown, drawn))
    assert psnr(shown, drawn) >= (45 if "globe" in str(what) else 55), what


class Evidence:
    """What the page showed, to be compared with what its commands draw in one batch."""

    def __init__(self, page):
        self.page, self.seen = page, []

    def add(self, pixels=None):
        self.seen.append((self.page.canvas() if pixels is None else pixels, self.page.command))
        return self.seen[-1][0]

    def check(self):
        for (shown, command), drawn in zip(self.seen, first_frames([c for _, c in self.seen])):
            assert_alike(shown, drawn, command)


def another_value(param):
    kind, default = param["type"], param["default"]
    if kind == "period":
        return 2.7 if param["name"] == "period" else 1.1
    if kind in ("number", "integer"):
        low, high = param["range"]
        step = (high - low) / 7 if kind == "number" else 1
        return high if high > 10000 else default + (step if default + step <= high else -step)
    fixed = {"color": "#ff8040c0", "point": "100,120", "points": "40,40;50%,90%;300,60"}
    if param["name"] == "to":
        return "90%,10%"
    return fixed.get(kind) or (not default if kind == "switch" else param["choices"][-1])


def test_every_built_in_draws_what_its_command_does(page):
    fx("gallery", SIZED, "--fps=10", "gallery.html")
    page.open("gallery.html#radar")
    page.hold_stage(SIZE[0])
    evidence = Evidence(page)
    for name in built_ins("effect"):
        page.open(f"gallery.html#{name}&time=1.3")
        assert page.command == f"fxrender {name} {SIZED} --fps=10 --time=1.3 out.mp4"
        before = evidence.add()
        params = [each for each in fx_json("info", name)["parameters"] if each["type"] != "text"]
        values = {each["name"].replace("_", "-"): another_value(each) for each in params}
        if not {"from", "points"} & set(values):
            values["box"] = "20,10,260,150"
        assert not any(page.set(values)), name
        assert set(values) <= set(page.flags)
        assert psnr(evidence.add(), before) < 45
    evidence.check()


def test_themes_colours_and_time(page):
    fx("radar", SIZED, "--box=20,10,200,140", "--phase=0.2", "--rotation=20", "a.html")
    page.open("a.html")
    page.hold_stage(SIZE[0])
    evidence = Evidence(page)
    themes = [each["name"] for each in fx_json("list") if each["description"].startswith("A theme")]
    assert page["control-preset"].text.split() == themes
    for theme in themes:
        page.set({"preset": theme})
        assert page.flags.get("preset", "dark") == theme and "color" not in page.flags
        assert page["control-glow"].get_attribute("value") == ("0" if theme == "flat" else "1")
        evidence.add()

    # The other colours go with the one that is picked, and a dark one keeps its background.
    for theme, color in [("light", "orange"), ("dark", "#002"), ("flat", "#C0FFEE80")]:
        page.set({"preset": theme, "color": color})
        evidence.add()
    page.set({"preset": "dark", "color": "#f46800"})
    red, _, blue = bytes.fromhex(page.flags["accent"][1:])
    assert red > blue and page.flags["fine-color"] == "#f46800"

    page.set({"background": True, "color": ""})
    assert page.command.endswith("out.webm") and evidence.add()[0, 0, 3] == 0

    # Pausing asks for nothing, and the period's slider slows the beam as it goes right.
    page.set({"frame": 17})
    paused = page.canvas()
    assert "time" not in page.flags
    page.run("document.getElementById('start').click()")
    assert page.flags["time"] == "0.566667"
    assert_alike(evidence.add(), paused, "the moment is kept")
    slider = page.driver.find_element("css selector", "[type=range][aria-label=period]")
    slider.send_keys(Keys.ARROW_RIGHT * 3)
    assert (page.flags["period"], page.flags["duration"]) == ("8", "8")
    evidence.add()
    page.set({"duration": "2500ms", "size": "320,320"})
    assert "runs at 2.5 s" in page.text("about-period")
    evidence.add()
    evidence.check()

    page.set({"duration": 0.1, "period": "", "size": "65x37"})
    for clear in (True, False):
        page.set({"background": clear})
        formats = page.run(
            "return [...document.querySelectorAll('#control-format :enabled')].map(o => o.value)"
        )
        assert ("mp4" in formats) != clear and {"gif", "webm", "png"} <= set(formats)
        for name in formats if clear else ["mp4"]:
            page.set({"format": name})
            assert run_in_shell(page.command) == f"out.{name}"


@pytest.mark.parametrize(
    "flags",
    [
        "flow --preset=flat --glow=1 --points=20,20;200,150;300,40 --duration=3 --time=1",
        "gauge --brand=#c00,#0a0 --background=#ffd --fine-color=words --value=7.25 --font=serif",
        "globe --background=transparent --color=black --period=3 --at=30%,50% --box=150,150",
    ],
    ids=lambda flags: flags.split()[0],
)
def test_a_page_opens_as_it_was_made(page, flags):
    fx(*flags.split(), SIZED, "a.html", "a.png")
    page.open("a.html")
    page.hold_stage(SIZE[0])
    assert_alike(page.canvas(), image_of(Path("a.png").read_bytes()), flags)
    evidence = Evidence(page)
    evidence.add()
    for values in ({"color": "#200020"}, {"background": True}, {"preset": "paper", "duration": 2}):
        page.set(values)
        evidence.add()
    evidence.check()


def test_marking_a_screenshot_with_the_mouse(page):
    fx("gallery", "gallery.html")
    page.open("gallery.html#dash-rect")
    page.drop(screenshot("it's mine.png"))
    page.wait_for("!document.getElementById('image').hidden")
    page.hold_stage(400)
    evidence = Evidence(page)

    page.drag((0.1, 0.2), (0.2, 0.3), (0.4, 0.6))
    on_white = page.flags
    assert (on_white["image"], on_white["box"]) == ("it's mine.png", "40,50,120,100")
    evidence.add(page.screen(400, 250))
    page.drag((0.25, 0.4), (0.75, 0.48))
    page.drag((0.9, 0.68), (0.95, 0.8))
    assert page.flags["box"] == "240,70,140,130"
    assert page.flags["color"] != on_white["color"]
    assert_alike(page.screen(400, 250), first_frame(page.command), "on the dark half")

    command = page.command
    page.reload()
    assert page.command == command
    page.hold_stage(400)

    # Another effect takes the image from the address, and a click marks a spot.
    page.open("gallery.html#alert&image=400x250")
    page.drag((0.25, 0.6))
    assert page.flags["at"] == "100,150" and "box" not in page.flags
    page.drag((0.25 + 25 / 400, 0.7), (0.35, 0.76))
    assert (page.flags["at"], page.flags["box"]) == ("100,150", "80,80")
    evidence.add(page.screen(400, 250))
    page.set({"size": "400x400", "preset": "paper"})
    evidence.add(page.screen(400, 400))
    page.open("gallery.html#hex-grid&image=400x250&size=400x400")
    evidence.add(page.screen(400, 400))

    page.open("gallery.html#flow&image=400x250")
    page.drag((0.05, 0.2), (0.45, 0.2))
    page.drag((0.45, 0.8))
    page.drag((0.25, 0.2), (0.25, 0.4))
    assert page.flags["points"] == "20,50;100,100;180,50;180,200"
    evidence.add(page.screen(400, 250))
    evidence.check()

    # Whoever is sent the address has not got the image, and still gets a command that works.
    page.run("sessionStorage.clear()")
    page.reload()
    assert "400x250 image" in page.text("notice") and "image" not in page.flags
    assert page.flags == {"points": "5%,20%;25%,40%;45%,20%;45%,80%", "size": "400x250"}

    page.drop(write("notes.png", "no image"))
    page.wait_for("document.getElementById('notice').textContent.includes('damaged')")
    paste = """const data = new DataTransfer();
        const bytes = Uint8Array.from(atob(arguments[0]), (letter) => letter.charCodeAt(0));
        data.items.add(new File([bytes], "image.png", {type: "image/png"}));
        document.dispatchEvent(new ClipboardEvent("paste", {clipboardData: data}));"""
    pasted = base64.b64encode(Path("it's mine.png").read_bytes()).decode()
    page.run(paste, pasted)
    page.wait_for("!document.getElementById('image').hidden")
    assert page.flags["points"] == "20,50;100,100;180,50;180,200"
    assert page["save"].get_attribute("download") == page.flags["image"]
    assert page["save"].get_attribute("href").endswith(pasted)
    assert page.run("return performance.getEntriesByType('resource')") == []


def test_a_page_starts_on_its_image_and_is_worked_by_the_keyboard(page):
    fx("dash-rect", "--image", screenshot(), "mark.html", "mark.png")
    page.open("mark.html")
    assert page.command == "fxrender dash-rect --image=shot.png out.mp4"
    page["add"].send_keys(Keys.ENTER)
    assert page.flags["box"] == "133,83,134,84"
    page.focused.send_keys(Keys.ARROW_LEFT * 2, Keys.SHIFT, Keys.ARROW_DOWN)
    page.focused.send_keys(Keys.TAB)
    assert page.focused.accessible_name == "Top left corner at 113,84"
    page.focused.send_keys(Keys.ARROW_UP)
    assert page.flags["box"] == "113,74,134,94"

    permissions = {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
    page.send("Browser.grantPermissions", permissions)
    page["copy"].send_keys(Keys.ENTER)
    copied = page.driver.execute_async_script("navigator.clipboard.readText().then(arguments[0])")
    assert copied == page.command and page.text("copy") == "Copied"
    page.hold_stage(400)
    assert_alike(page.screen(400, 250), first_frame(copied), copied)

    page["unload"].send_keys(Keys.ENTER)
    assert page.flags == {"box": "28.25%,29.6%,33.5%,37.6%"}
    page["reset"].send_keys(Keys.ENTER)
    assert page.command == "fxrender dash-rect --image=shot.png out.mp4"
    assert_alike(page.screen(400, 250), image_of(Path("mark.png").read_bytes()), "after a reset")
    page.wait_for("!location.hash")


def test_getting_about_on_a_phone(page):
    fx("gallery", "gallery.html")
    page.resize(360, 640, touch=True)
    page.open("gallery.html#flow")
    page.driver.execute_script("location.hash = ''")
    page.wait_for()
    links = page.driver.find_elements("css selector", "#grid a")
    assert len(links) == len(built_ins("effect"))
    link = page.driver.find_element("css selector", "a[href='#fly-line']")
    page.run("arguments[0].scrollIntoView()", link)
    place = page.run("return scrollY")
    link.send_keys(Keys.ENTER)
    page.wait_for()
    assert place > 1000 and page.run("return scrollY") == 0 and page.focused.text == "fly-line"
    assert page.run("return document.documentElement.scrollWidth") <= 360

    page.drag((0.13, 0.7), (0.2, 0.5), (0.25, 0.3), touch=True)
    assert page.flags == {"from": "25%,30%"}
    small = """return [...document.querySelectorAll("a, button, input, select")].filter((each) => {
        const {width, height} = (each.type == "checkbox" ? each.labels[0] : each)
            .getBoundingClientRect();
        return height > 0 && Math.min(width, height) < 44;
    }).map((each) => each.outerHTML)"""
    assert page.run(small) == []
    page.run("scrollTo(0, 1e4)")
    assert 0 <= page.rect("stage")["top"] < 20 and page.rect("copy")["bottom"] <= 640

    nodes = page.send("Accessibility.getFullAXTree", {})["nodes"]
    bend = [node for node in nodes if node.get("name", {}).get("value") == "bend"]
    described = {node["role"]["value"] for node in bend if "description" in node}
    assert described == {"slider", "textbox"}
    assert page["clock"].aria_role == "timer"

    page.driver.back()
    page.wait_for()
    assert page.run("return scrollY") == place and page.focused == link
    link.send_keys(Keys.ENTER)
    page.wait_for()
    assert page.flags == {"from": "25%,30%"}


# What is typed, and how the command spells it; or None, and a part of what the page then says.
TYPED = [
    ("color", " Orange", "#ffa500"),
    ("color", "#0f8", "#00ff88"),
    ("color", "00FF8880", "#00ff8880"),
    ("color", "fade", None, "orange, #0f8"),
    ("color", "rgb(1,2,3)", None, "orange, #0f8"),
    ("seed", "2147483647", "2147483647"),
    ("seed", "2147483648", None, "0 to 2147483647"),
    ("seed", "1.5", None, "whole number"),
    ("afterglow", "1e2", "100"),
    ("afterglow", "0x10", None, "1 to 360"),
    ("size", "360P", "640x360"),
    ("size", "8193x10", None, "8192"),
    ("at", "50%,50%", "50%,50%"),
    ("at", "160px 90", "25%,25%"),
    ("at", "50%", None, "X,Y"),
    ("at", "-50%,50%", None, "inside the 640x360 frame"),
    ("box", "10,10,0,10", None, "above 0"),
    ("box", "9000,10", None, "8192"),
    ("period", "1500ms", "1.5"),
    ("period", "0", None, "2.5s"),
    ("duration", "7201", None, "7200 seconds"),
    ("duration", "0.01", None, "from 0.033"),
]


def test_bad_values_are_explained_and_reach_no_command(page):
    fx("gallery", "gallery.html")
    page.open("gallery.html#radar")
    for key, text, spelled, *advice in TYPED:
        before = page.command
        (fault,) = page.set({key: text})
        if spelled:
            assert not fault and page.flags[key] == spelled, text
        else:
            assert advice[0] in fault and page.command == before, text
            page.set({key: page.flags.get(key, "")})
    assert page.flags["seed"] == "2147483647" and first_frame(page.command).shape == (360, 640, 4)

    page.type("count", "99")
    assert page["fault-count"].text == "Use a whole number from 1 to 16."
    page["copy"].click()
    assert page.text("copy") == "Fix count" and page.focused == page["control-count"]
    page.type("count", "3")
    page.set({"preset": "neon", "background": True, "format": "gif", "rings": False, "time": 1})
    command = page.command
    page.reload()
    assert page.command == command and page.text("notice") == ""

    junk = "$(touch%20made)%3Cb%3E"
    keys = "color count size box preset format image background time __proto__ constructor"
    page.open("gallery.html#radar&seed=7&%&" + "&".join(f"{key}={junk}" for key in keys.split()))
    assert page.command == "fxrender radar --seed=7 out.mp4"
    assert "no valid" in page.text("notice")
    assert "touch made" not in page.run("return document.body.innerHTML")


def random_values(rng):
    def lengths(count):
        amounts = [0, 0.004, 1, 50, 100, -100, 333.3, 8192, 99999, rng.uniform(-20, 120)]
        return ",".join(f"{rng.choice(amounts)}{rng.choice(['', '%'])}" for _ in range(count))

    times = ["", "0", "1ms", "0.02", "0.05", "1.01", "3600", "4000", "1e6"]
    kinds = {
        "box": lengths(rng.choice([0, 2, 4])),
        "at": lengths(rng.choice([0, 2])),
        "size": rng.choice(["", "1x1", "8192x3", "7x8192", "4k"]),
        "preset": rng.choice(["given", "dark", "flat"]),
        "background": rng.random() < 0.5,
        "format": rng.choice(["mp4", "gif", "webp", "png"]),
        "color": rng.choice(["", "black", "transparent", "#1234"]),
        **{key: rng.choice(times) for key in ("period", "blink-period", "duration", "time")},
    }
    return dict(rng.sample(sorted(kinds.items()), 3))


@pytest.mark.parametrize("made_with", ["--background=transparent", "--image=wide.png"])
def test_every_command_is_sound_and_comes_back_from_its_address(page, made_with):
    screenshot("wide.png", (5000, 40))
    fx("alert", made_with, "--fps=60", "--brand=teal", "a.html")
    page.open("a.html")
    rng, offered = random.Random(1), {}
    for _ in range(60):
        page.set(random_values(rng))
        offered[page.run("return document.getElementById('alone').hash")] = page.command
    assert len(offered) > 40
    fx("batch", write_batch(offered.values()), "--dry-run")
    for address, command in list(offered.items())[::4]:
        page.open("a.html" + address.replace("embed", ""))
        assert page.command == command


def test_an_embed_fills_its_window(page):
    fx("gallery", "gallery.html")
    values = {"preset": "paper", "color": "teal", "period": "3600", "count": "5"}
    address = "&".join(f"{key}={value}" for key, value in values.items())
    page.open(f"gallery.html#hex-grid&{address}")
    command = page.command
    page["alone"].click()
    for size in [(200, 300), (400, 100)]:
        page.resize(*size)
        drawn = first_frame(command.replace(" out.", " --size=%dx%d out." % size))
        assert_alike(page.screen(*size), drawn, size)

    page.open("gallery.html#raddar&embed")
    assert not page["grid"].is_displayed() and "radar" in page["fault"].text


def test_text_from_an_effect_file_stays_text(page):
    markup = "</script><img src=x onerror=alert(1)><!--"
    name = "it's $(touch made) <b>.glsl"
    write(
        name,
        f'//! effect "{markup}"\n'
        f'uniform int style; //! default=a "choices=a,b;touch made" "{markup}"\n'
        'uniform float size; //! default=0 range=0..1 "As an option is called"\n'
        'uniform float seed; //! default=0 range=0..1 "Likewise"\n'
        "vec4 draw(vec2 p) { return vec4(0.5 * float(style), size, seed, 1); }\n"
        f"// {markup} @DATA@\n",
    )
    fx(name, SIZED, "a.html")
    page.open("a.html")
    assert page.text("description") == page.text("about-style") == markup
    page.set({"style": "b;touch made", "set.size": 0.25, "set.seed": 0.75})
    page.reload()
    assert np.abs(page.canvas()[99, 99] - (128, 64, 191, 255)).max() <= 1
    assert (first_frame(page.command)[99, 99] == page.canvas()[99, 99]).all()
    assert not os.path.exists("made")


def test_a_page_holds_the_pixels_of_its_image_and_no_more():
    exif = Image.Exif()
    exif[0x010E], exif[0x0112] = "a secret", 6  # a description, and a quarter turn
    Image.open(screenshot()).save("photo.jpg", exif=exif)
    fx("gallery", "--image=photo.jpg", "--brand=teal", "--box=9,9,99,99", "a.html")
    image = json.loads(re.search(r'json">(.*)</script>', Path("a.html").read_text())[1])["image"]
    png = base64.b64decode(image["url"].split(",")[1])
    assert Image.open(io.BytesIO(png)).size == tuple(image["size"]) == (250, 400)
    assert b"secret" not in png
    assert (image_of(png) == still("alert", "--image=photo.jpg", "--opacity=0", size=None)).all()

    assert "cannot hold an image" in refused("alert", "--image=shot.png", "a.glsl")
    assert ".webm" in refused("alert", "--image=shot.png", "--fit=cover", "a.html")
    assert "a label" in refused("alert", "--image=shot.png", "--label=Here", "a.html")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><text y="50">A</text></svg>'
    points = ";".join(["A", *(f"{20 * i},{50 * (i % 2)}" for i in range(17))])
    flags = ["--image", write("a.svg", svg), "--points", points]
    assert "at most 16 points" in refused("flow", *flags, "a.html")


def test_the_contact_sheet_has_a_labelled_cell_for_each_effect():
    done = fx("gallery", "sheet.png")
    assert re.match(r"sheet.png: 1920x\d+, 1 frame", done.stderr)
    sheet = decode("sheet.png")[0]
    drawn = np.abs(sheet - sheet[0, 0]).max(axis=-1) > 12
    for index in range(len(built_ins("effect"))):
        cell = drawn[index // 5 * 256 :, index % 5 * 384 :][:256, :384]
        assert cell[:220].any() and cell[226:].any()
