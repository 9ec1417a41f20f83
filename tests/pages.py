"""Works the live page in Chromium as a user does, and runs its commands."""

import base64
import io
import json
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image
from selenium.webdriver import Keys
from support import PROGRAM, fx, write


def image_of(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA")).astype(np.int16)


class Page:
    """Pages open paused, as they do for someone who prefers less motion."""

    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script
        self.send = driver.execute_cdp_cmd
        still = {"name": "prefers-reduced-motion", "value": "reduce"}
        self.send("Emulation.setEmulatedMedia", {"features": [still]})

    def close(self):
        self.driver.get("about:blank")
        self.send("Emulation.clearDeviceMetricsOverride", {})
        self.send("Emulation.setEmulatedMedia", {"features": []})
        self.send("Emulation.setTouchEmulationEnabled", {"enabled": False})

    def resize(self, width, height, touch=False):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self.send("Emulation.setDeviceMetricsOverride", metrics)
        self.send("Emulation.setTouchEmulationEnabled", {"enabled": touch})

    def open(self, address):
        self.driver.get(f"file://{os.getcwd()}/{address}")
        self.wait_for("document.getElementById('name').textContent")

    def reload(self):
        self.wait_for("location.hash + '&embed' == document.getElementById('alone').hash")
        self.driver.refresh()
        self.wait_for("document.getElementById('name').textContent")

    def wait_for(self, condition="true"):
        """And then until the page has drawn."""
        self.driver.execute_async_script(
            f"""const done = arguments[0];
            requestAnimationFrame(function look() {{
                requestAnimationFrame({condition} ? () => done() : look);
            }});"""
        )

    def __getitem__(self, name):
        return self.driver.find_element("id", name)

    def text(self, name):
        return self.run("return document.getElementById(arguments[0]).textContent", name)

    @property
    def command(self):
        return self.text("command")

    @property
    def flags(self):
        words = shlex.split(self.command)
        return dict(word[2:].split("=", 1) for word in words if word.startswith("--"))

    @property
    def focused(self):
        return self.driver.switch_to.active_element

    def type(self, key, text):
        self[f"control-{key}"].send_keys(Keys.CONTROL, "a", Keys.NULL, text or Keys.DELETE)

    def set(self, values):
        """Quicker than typing. Returns what the page has to say against each value."""
        script = """return arguments[0].map(([key, value]) => {
            const input = document.getElementById(key == "frame" ? "scrubber" : `control-${key}`);
            input[input.type === "checkbox" ? "checked" : "value"] = value;
            for (const kind of ["input", "change"])
                input.dispatchEvent(new Event(kind, {bubbles: true}));
            return document.getElementById(`fault-${key}`)?.textContent ?? "";
        });"""
        return self.run(script, list(values.items()))

    def hold_stage(self, width):
        """Makes the picture that wide, and puts it on whole pixels."""
        style = f"position: fixed; left: 0; top: 0; z-index: 9; margin: 0; width: {width}px"
        self.run("document.getElementById('stage').style.cssText += arguments[0]", style)
        self.wait_for()

    def rect(self, name):
        return self.run(
            "return document.getElementById(arguments[0]).getBoundingClientRect()", name
        )

    def drag(self, *shares, touch=False):
        """Through points that are shares of the picture's width and height. One makes a click."""
        stage = self.rect("stage")
        points = [
            {"x": stage["x"] + x * stage["width"], "y": stage["y"] + y * stage["height"]}
            for x, y in shares
        ]
        steps = [(0, points[0]), *((1, point) for point in points[1:]), (2, points[-1])]
        for step, point in steps:
            if touch:
                kind = ("touchStart", "touchMove", "touchEnd")[step]
                event = {"type": kind, "touchPoints": [point] if step < 2 else []}
                self.send("Input.dispatchTouchEvent", event)
            else:
                kind = ("mousePressed", "mouseMoved", "mouseReleased")[step]
                event = {"type": kind, "button": "left", "clickCount": 1, **point}
                self.send("Input.dispatchMouseEvent", event)

    def drop(self, path):
        data = {"items": [], "files": [os.path.abspath(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})

    def canvas(self):
        self.wait_for()
        url = self.run("return document.getElementById('canvas').toDataURL()")
        return image_of(base64.b64decode(url.split(",")[1]))

    def screen(self, width, height):
        """The top left of the window, without the handles."""
        show = "document.getElementById('handles').style.visibility = arguments[0]"
        self.run(show, "hidden")
        self.wait_for()
        pixels = image_of(self.driver.get_screenshot_as_png())[:height, :width]
        self.run(show, "")
        return pixels


def run_in_shell(command):
    """Returns the name of the file that it wrote."""
    env = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    subprocess.run(command, shell=True, check=True, env=env)
    return shlex.split(command)[-1]


def first_frame(command):
    with open(run_in_shell(command.replace(" ", " --format=png --force ", 1)), "rb") as file:
        return image_of(file.read())


def write_batch(commands, extension=None):
    """Each output is named by its index, with its command's own extension unless one is given."""
    jobs = []
    for index, command in enumerate(commands):
        _, source, *flags, output = shlex.split(command)
        settings = dict(flag[2:].split("=", 1) for flag in flags)
        output = f"{index}{extension or Path(output).suffix}"
        jobs.append({"source": source, **settings, "output": output})
    return write("jobs.json", json.dumps({"jobs": jobs}))


def first_frames(commands):
    """What first_frame gives for each, from one batch."""
    fx("batch", write_batch(commands, ".png"), "--jobs", 1)
    return [image_of(Path(f"{index}.png").read_bytes()) for index in range(len(commands))]
