"""Compares dashes on a diagram with the usual way to record them: a CSS animation that is stepped
in headless Chromium, with its screenshots piped into ffmpeg. Also times one of 500 edges.
"""

import argparse
import base64
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import FFMPEG_OPTIONS, FPS, FRAMES, Result, measure_psnr, run_pipe

ROOT = Path(__file__).resolve().parents[2]
SIZE = "1920x1080"

# The dashes have about the length and the speed of fxrender's.
PAGE = """<body style="margin: 0"><style>
svg { width: 100vw; height: 100vh; display: block }
.edge path { stroke-width: 1.13; stroke-dasharray: 7.3 4.8; animation: march 0.4s linear infinite }
@keyframes march { to { stroke-dashoffset: -12.1 } }
</style>"""
STEP = "for (const each of document.getAnimations()) { each.pause(); each.currentTime = %f }"


def write_graph(path: str, edges: int) -> None:
    """Services that each call some of those just before them."""
    chance, nodes = random.Random(edges), 2 + 2 * edges // 3
    lines = ['node [shape=box, style="rounded,filled", fillcolor="#eef4ff", fontname=Inter]']
    lines += [f'{i} [label="Service {i}"]' for i in range(nodes)]
    for edge in range(edges):
        target = edge + 1 if edge + 1 < nodes else chance.randrange(1, nodes)
        lines.append(f"{chance.randrange(max(0, target - 20), target)} -> {target}")
    source = "digraph { pad=0.2; ratio=0.5625; %s }" % "; ".join(lines)
    subprocess.run(["dot", "-Tsvg", "-o", path], input=source, text=True, check=True)


def record_in_chromium(svg: str, kind: str, output: str) -> Result:
    sys.path.append(str(ROOT / "tests"))
    start_chromium = __import__("support").start_chromium
    text = Path(svg).read_text(encoding="utf-8")
    page = Path("page.html").resolve()
    page.write_text(PAGE + text[text.index("<svg") :], encoding="utf-8")
    start = time.perf_counter()
    # On the tests' emulated GPU, it would take twice as long and draw jagged dashes.
    browser = start_chromium("disable-gpu")
    width, height = map(int, SIZE.split("x"))
    screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get(page.as_uri())
    command = ["ffmpeg", "-v", "error", "-y", "-f", "image2pipe", "-r", str(FPS), "-i", "-"]
    with subprocess.Popen(
        [*command, *FFMPEG_OPTIONS[kind].split(), output], stdin=subprocess.PIPE
    ) as ffmpeg:
        assert ffmpeg.stdin
        for frame in range(FRAMES):
            browser.execute_script(STEP % (1000 * frame / FPS))
            shot = browser.execute_cdp_cmd("Page.captureScreenshot", {"optimizeForSpeed": True})
            ffmpeg.stdin.write(base64.b64decode(shot["data"]))
        browser.quit()
    return Result(time.perf_counter() - start, 0, 0, os.path.getsize(output))


def render(build: Path, svg: str, output: str) -> Result:
    command = [f"{build}/fxrender", svg, "--style=dash", f"--size={SIZE}", "--device=software"]
    result = run_pipe([[*command, "-q", "--force", output]])
    result.size = os.path.getsize(output)
    return result


def median(runs: list[Result]) -> Result:
    runs[0].wall = statistics.median(run.wall for run in runs)
    runs[0].cpu = statistics.median(run.cpu for run in runs)
    return runs[0]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench diagrams", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print("| Output | Edges | Wall | Speed | CPU | Peak memory | Bytes | PSNR |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for edges in 15, 500:
            write_graph(f"{edges}.svg", edges)
        for kind in "mp4", "gif":
            render(options.build, "15.svg", f"15.{kind}")  # warms the driver's shader cache
            rounds = [
                (
                    record_in_chromium("15.svg", kind, f"usual.{kind}"),
                    render(options.build, "15.svg", f"15.{kind}"),
                    render(options.build, "500.svg", f"500.{kind}"),
                )
                for _ in range(options.runs)
            ]
            usual, small, large = (median(list(runs)) for runs in zip(*rounds))
            print(f"| {kind} | 15, in Chromium | {usual.wall:.2f} s | | | | {usual.size} | |")
            for edges, own, base in (15, small, usual), (500, large, small):
                render(options.build, f"{edges}.svg", "frames.rgba")
                print(
                    f"| {kind} | {edges} | {own.wall:.2f} s | {base.wall / own.wall:.2f}x "
                    f"| {own.cpu:.2f} s | {own.megabytes:.0f} MB | {own.size} "
                    "| %.1f dB, at worst %.1f |" % measure_psnr(f"{edges}.{kind}", SIZE),
                    flush=True,
                )


if __name__ == "__main__":
    main()
