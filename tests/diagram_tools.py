"""Diagrams for the tests: plain ones, and those that Graphviz and Mermaid write."""

import base64
import io
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from support import ROOT

MERMAID = ROOT / "build-mermaid" / "mermaid.min.js"  # scripts/install-packages puts it there

# The SVG goes through the page, as in Mermaid's own command, to come out as well-formed XML.
RENDER = """
const [source, config, done] = arguments;
mermaid.initialize({startOnLoad: false, ...config});
mermaid.render("diagram", source).then(({svg}) => {
    document.body.innerHTML = svg;
    const text = new XMLSerializer().serializeToString(document.body.firstChild);
    document.body.innerHTML = "";
    done({text});
}, error => done({error: String(error)}));
"""


def graphviz(source, engine="dot"):
    return subprocess.check_output([engine, "-Tsvg"], input=source, text=True)


def mermaid(chromium, source, **config):
    """Tests reach this through the fixture of the same name, which supplies the browser."""
    if not chromium.execute_script("return Boolean(window.mermaid?.render)"):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.html")
            page.write_text(f'<meta charset="utf-8"><script src="{MERMAID.as_uri()}"></script>')
            chromium.get(page.as_uri())
    result = chromium.execute_async_script(RENDER, source, config)
    assert "text" in result, result
    return result["text"]


def browser_picture(chromium, path, size, background="white"):
    """The SVG file as Chromium shows it in an image of that size, by row, column and channel."""
    page = Path(path).resolve().with_suffix(".html")
    page.write_text(
        f'<body style="margin: 0; background: {background}">'
        f'<img src="{Path(path).name}" width="{size[0]}" height="{size[1]}">'
    )
    chromium.get(page.as_uri())
    clip = {"x": 0, "y": 0, "width": size[0], "height": size[1], "scale": 1}
    shot = chromium.execute_cdp_cmd(
        "Page.captureScreenshot", {"clip": clip, "captureBeyondViewport": True}
    )
    picture = Image.open(io.BytesIO(base64.b64decode(shot["data"])))
    return np.array(picture.convert("RGBA")).astype(np.int16)


SIZE = (640, 360)


def drawing(body, size=SIZE):
    """A plain SVG, from no tool, that has the marker which arrow() uses."""
    markers = "".join(
        f'<marker id="{name}" markerUnits="userSpaceOnUse" orient="auto" overflow="visible">'
        f'<path d="M0 -4 L{tip} 0 L0 4 Z"/></marker>'
        for name, tip in [("head", 10), ("tail", -10)]
    )
    root = 'xmlns="http://www.w3.org/2000/svg" font-family="Inter" font-size="14"'
    return f'<svg {root} width="{size[0]}" height="{size[1]}">{markers}{body}</svg>'


def node(words, x, y):
    box = f'<rect x="{x}" y="{y}" width="100" height="40" fill="#dde8ff" stroke="#4466aa"/>'
    return box + f'<text x="{x + 50}" y="{y + 25}" text-anchor="middle">{words}</text>'


def arrow(path, both=False, color="#222222", width=2, extra=""):
    heads = 'marker-end="url(#head)"' + both * ' marker-start="url(#tail)"'
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" {heads} {extra}/>'


def system():
    """Web, API, Database and Cache in a ring: edges short, curved and labelled, long, and bent."""
    body = node("Web", 20, 40) + node("API", 200, 40)
    body += node("Database", 470, 280) + node("Cache", 220, 280)
    body += arrow("M120 60 H190") + arrow("M300 60 C460 60 520 120 520 270")
    body += '<g><rect x="485" y="181" width="60" height="24" fill="#fff"/>'
    body += '<text x="515" y="198" text-anchor="middle">queries</text></g>'
    return drawing(body + arrow("M470 300 H330") + arrow("M220 300 H70 V90"))
