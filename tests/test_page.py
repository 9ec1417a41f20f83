"""The live page, in Chromium's WebGL 2."""

import base64
import io
import os
import re
import shlex
import subprocess

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys
from support import PROGRAM, built_ins, decode, fx, fx_json, laid_on, psnr, still, write

SIZE = (480, 270)


@pytest.fixture
def page(chromium):
    """Fails the test if the page logs an error."""
    chromium.get_log("browser")
    yield chromium
    assert [entry for entry in chromium.get_log("browser") if entry["level"] == "SEVERE"] == []
    chromium.get("about:blank")
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def open_page(page, address, width=1200, height=800):
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    page.get(f"file://{os.getcwd()}/{address}")
    settle(page)


def settle(page):
    page.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")


def move(page, name, value):
    script = """const input = document.getElementById(arguments[0]);
        input[input.type === "checkbox" ? "checked" : "value"] = arguments[1];
        for (const kind of ["input", "change"]) input.dispatchEvent(new Event(kind));"""
    page.execute_script(script, name, value)
    settle(page)


def shown(page):
    url = page.execute_script("return document.getElementById('canvas').toDataURL()")
    return np.array(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGBA"))


def render_the_command(page):
    """The first frame that the page's command gives, run by a shell."""
    command = page.find_element("id", "command").get_attribute("textContent")
    env = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    subprocess.run(f"{command} --format=png --force", shell=True, check=True, env=env)
    return np.array(Image.open(shlex.split(command)[-1]).convert("RGBA"))


def test_every_built_in_matches_the_native_frame(page):
    fx("gallery", "--size=%dx%d" % SIZE, "--fps=10", "gallery.html")
    for name in built_ins("effect"):
        open_page(page, f"gallery.html#{name}&embed", *SIZE)
        move(page, "scrubber", 13)
        assert psnr(shown(page), still(name, "--time=1.3", size=SIZE)) >= 40, name


def another_value(param):
    kind, default = param["type"], param["default"]
    if kind == "period":
        return 3
    if kind in ("number", "integer"):
        low, high = param["range"]
        return min(default + (high - low) / 7, high) if high - low < 10000 else 7
    fixed = {"color": "#ff8040c0", "point": "100,200", "points": "40,40;200,220;400,60"}
    return fixed.get(kind) or (not default if kind == "switch" else param["choices"][-1])


def controls(name):
    """A font is compiled in, so it has none."""
    return [param for param in fx_json("info", name)["parameters"] if param["type"] != "text"]


def effects_with_every_type():
    found = {}
    for name in built_ins("effect"):
        for param in controls(name):
            found.setdefault(param["type"], name)
    return sorted(set(found.values()))


def test_the_command_renders_what_the_page_shows(page):
    for name in effects_with_every_type():
        fx(name, "--size=%dx%d" % SIZE, "--box=20,10,400,240", "--phase=0.2", "a.html")
        open_page(page, "a.html#embed", *SIZE)
        page.refresh()
        move(page, "scrubber", 17)
        before = shown(page)
        for param in controls(name):
            move(page, f"control-{param['name']}", another_value(param))
        assert psnr(shown(page), before) < 45
        assert psnr(shown(page), render_the_command(page)) >= 45, name
    for backdrop in ("light", "chequered"):
        move(page, "backdrop", backdrop)
        found, wanted = (laid_on(p, (90, 0, 0)) for p in (shown(page), render_the_command(page)))
        assert psnr(found, wanted) >= 45
    assert shown(page)[0, 0, 3] == 0


def test_colours_that_are_not_given_follow_as_they_do_in_a_render(page):
    fx("gauge", "--size=%dx%d" % SIZE, "--brand=#003366", "a.html")
    open_page(page, "a.html#embed", *SIZE)
    page.refresh()
    move(page, "scrubber", 17)
    for name, value in (("backdrop", "light"), ("backdrop", "dark"), ("control-color", "#200020")):
        before = shown(page)
        move(page, name, value)
        assert psnr(shown(page), before) < 30
        assert psnr(shown(page), render_the_command(page)) >= 45, value


def test_the_keyboard_works_it_at_a_phones_width(page):
    fx("gallery", "gallery.html")
    open_page(page, "gallery.html", 360, 700)
    assert len(page.find_elements("css selector", "#grid a")) == len(built_ins("effect"))
    page.find_element("css selector", "a[href='#radar']").send_keys(Keys.ENTER)
    settle(page)
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360

    page.find_element("id", "pause").send_keys(Keys.SPACE)
    settle(page)
    paused = shown(page)
    settle(page)
    assert (shown(page) == paused).all()
    page.find_element("id", "control-afterglow").send_keys(Keys.ARROW_RIGHT)
    assert "--afterglow=91" in page.find_element("id", "command").text

    permissions = {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
    page.execute_cdp_cmd("Browser.grantPermissions", permissions)
    page.find_element("id", "copy").send_keys(Keys.ENTER)
    copied = page.execute_async_script("navigator.clipboard.readText().then(arguments[0])")
    assert copied == page.find_element("id", "command").text


def test_embed_shows_the_picture_alone(page):
    fx("radar", "--size=%dx%d" % SIZE, "a.html")
    open_page(page, "a.html#embed", *SIZE)
    move(page, "scrubber", 0)
    shot = np.array(Image.open(io.BytesIO(page.get_screenshot_as_png())))
    assert psnr(shot, still("radar", size=SIZE)) >= 40
    assert page.execute_script("return performance.getEntriesByType('resource')") == []


def test_text_from_an_effect_file_stays_text(page):
    markup = "</script><img src=x onerror=alert(1)><!--"
    name = "it's $(touch made) <b>.glsl"
    write(
        name,
        f'//! effect "{markup}"\n'
        f'uniform int style; //! default=a "choices=a,b;touch made" "{markup}"\n'
        f"vec4 draw(vec2 p) {{ return vec4(0.5 * float(style)); }} // {markup} @DATA@\n",
    )
    fx(name, "--size=%dx%d" % SIZE, "a.html")
    open_page(page, "a.html")
    assert page.find_element("id", "description").text == markup
    assert page.find_element("css selector", ".control small").text == markup
    move(page, "control-style", "b;touch made")
    assert (render_the_command(page)[99, 99] == shown(page)[99, 99]).all()
    assert not os.path.exists("made")


def test_the_contact_sheet_has_a_labelled_cell_for_each_effect():
    done = fx("gallery", "sheet.png")
    assert re.match(r"sheet.png: 1920x\d+, 1 frame", done.stderr)
    sheet = decode("sheet.png")[0]
    drawn = np.abs(sheet - sheet[0, 0]).max(axis=-1) > 12
    for index in range(len(built_ins("effect"))):
        cell = drawn[index // 5 * 256 :, index % 5 * 384 :][:256, :384]
        assert cell[:220].any() and cell[226:].any()
