"""Has Graphviz and Mermaid write diagrams, and Chromium draw them."""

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
