"""Compares fxrender with a shader loop piped into ffmpeg, on the same pictures.

Times are medians of alternating runs, after one run to warm the driver's shader cache.
Prints a line for each case, and then geometric means as a Markdown table.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

FPS, FRAMES = 30, 120
CORE = "radar noise-radar blink ripple ping alert dash-line dash-rect dash-ring".split()
BT709 = (
    "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 "
    "-color_trc iec61966-2-1"
)
FFMPEG_OPTIONS = {
    "mp4": f"-crf 20 {BT709}",
    "webm": f"-crf 30 -b:v 0 -row-mt 1 {BT709}",
    "gif": "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse",
    "fxhash": "-f framemd5",
}

Command = list[str]
Pipe = list[Command]


@dataclass
class Result:
    wall: float
    cpu: float
    megabytes: float  # peak, summed over the processes of a pipe
    size: int = 0
    psnr: float = 0
    worst_psnr: float = 0  # of any frame


def run_pipe(pipe: Pipe) -> Result:
    start = time.perf_counter()
    processes: list[subprocess.Popen[bytes]] = []
    for command in pipe:
        source = processes[-1].stdout if processes else None
        sink = subprocess.DEVNULL if command is pipe[-1] else subprocess.PIPE
        processes.append(subprocess.Popen(command, stdin=source or subprocess.DEVNULL, stdout=sink))
        if source:
            source.close()
    cpu = megabytes = 0.0
    for process in processes:
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit(f"failed: {process.args!r}")
        cpu += usage.ru_utime + usage.ru_stime
        megabytes += usage.ru_maxrss * 1024 / 1e6
    return Result(time.perf_counter() - start, cpu, megabytes)


def median(runs: Sequence[Result]) -> Result:
    return Result(
        wall=statistics.median(run.wall for run in runs),
        cpu=statistics.median(run.cpu for run in runs),
        megabytes=max(run.megabytes for run in runs),
        size=runs[0].size,
    )


def raw_input(size: str, source: str) -> Command:
    return ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", size, "-r", str(FPS), "-i", source]


def measure_psnr(path: str, size: str) -> tuple[float, float]:
    """The mean, and that of the worst frame."""
    line_up = "settb=1,setpts=N,scale=flags=accurate_rnd+full_chroma_int,format=gbrp"
    graph = f"[0]{line_up}[a];[1]{line_up}[b];[a][b]psnr"
    command = ["ffmpeg", "-i", path, *raw_input(size, "frames.rgba"), "-lavfi", graph]
    log = subprocess.run([*command, "-f", "null", "-"], capture_output=True, text=True).stderr
    mean, worst = re.findall(r"average:(\S+) min:(\S+)", log)[-1]
    return min(float(mean), 99), min(float(worst), 99)


class Case:
    """One source at one size."""

    def __init__(self, options: argparse.Namespace, source: str, size: str) -> None:
        self.options, self.size = options, size
        self.render = [f"{options.build}/fxrender", source, "-q", "--device=software"]
        self.render.append(f"--duration={options.duration}")
        self.render += [f"--size={size}"]
        # No one shader draws a scene or a diagram, so its own frames are piped.
        if source.endswith((".yaml", ".svg")) or source in options.scenes:
            run_pipe([[*self.render, "frames.rgba", "--force"]])
            self.draw = [*self.render, "--format=rgba", "-"]
            return
        shader = source if os.path.exists(source) else "effect.glsl"
        run_pipe(
            [[*self.render, "frames.rgba", "--force", *([shader] if shader != source else [])]]
        )
        loop = [f"{options.build}/baseline", shader, size, str(FPS)]
        run_pipe([[*loop, "1"]])
        self.draw = [*loop, str(round(options.duration * FPS))]

    def contenders(self, kind: str) -> dict[str, Pipe]:
        draw = self.draw
        ffmpeg = ["ffmpeg", "-v", "error", "-y", *raw_input(self.size, "-")]
        found = {"baseline": [draw, [*ffmpeg, *FFMPEG_OPTIONS[kind].split(), f"baseline.{kind}"]]}
        if self.options.against:
            found["baseline"] = [[self.options.against, *self.render[1:], f"baseline.{kind}"]]
        for quality in ["normal"] if kind == "fxhash" else self.options.quality:
            found[quality] = [[*self.render, f"--quality={quality}", f"{quality}.{kind}"]]
        if kind == "gif" and self.options.rivals:
            found["gifsicle"] = ["gifsicle -w -O3 --lossy=20 baseline.gif -o gifsicle.gif".split()]
            width = self.size.split("x")[0]
            gifski = [self.options.gifski, "-q", f"--fps={FPS}", f"--width={width}"]
            pngs = shlex.join([*ffmpeg, "-compression_level", "1", "%03d.png"])  # all it can read
            script = f"{pngs} && {shlex.join(gifski)} -o gifski.gif ???.png"
            found["gifski"] = [draw, ["sh", "-c", script]]
        return found

    def measure(self, kind: str) -> dict[str, Result]:
        contenders = self.contenders(kind)
        runs: dict[str, list[Result]] = {name: [] for name in contenders}
        for _ in range(self.options.runs):
            for name, pipe in contenders.items():
                Path(f"{name}.{kind}").unlink(missing_ok=True)
                runs[name].append(run_pipe(pipe))
        results = {
            name: Result(
                statistics.median(run.wall for run in each),
                statistics.median(run.cpu for run in each),
                statistics.median(run.megabytes for run in each),
                os.path.getsize(f"{name}.{kind}"),
                *((0, 0) if kind == "fxhash" else measure_psnr(f"{name}.{kind}", self.size)),
            )
            for name, each in runs.items()
        }
        if "gifsicle" in results:  # it starts from the baseline's file
            results["gifsicle"].wall += results["baseline"].wall
            results["gifsicle"].cpu += results["baseline"].cpu
        return results


def print_summary(rows: dict[tuple[str, str, str], list[tuple[Result, Result]]]) -> None:
    mean = statistics.geometric_mean
    print(
        "\n| Output | Size | Run | Speed | Worst | Wall | CPU | Peak memory | Bytes | PSNR "
        "| Worst frame |"
    )
    print("|---" * 11 + "|")
    for (kind, size, name), pairs in sorted(rows.items()):
        speeds = [base.wall / own.wall for own, base in pairs]
        print(
            f"| {kind} | {size} | {name} | {mean(speeds):.2f}x | {min(speeds):.2f}x "
            f"| {mean(own.wall for own, _ in pairs):.2f} s "
            f"| {mean(own.cpu for own, _ in pairs):.2f} s "
            f"| {max(own.megabytes for own, _ in pairs):.0f} MB "
            f"| {mean(own.size / base.size for own, base in pairs):.2f}x "
            f"| {statistics.mean(own.psnr for own, _ in pairs):.1f} dB "
            f"| {statistics.mean(own.worst_psnr for own, _ in pairs):.1f} dB |"
        )


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument(
        "--sources",
        nargs="+",
        help="effects, shaders, scenes or diagrams, or 'core'; default: all effects",
    )
    parser.add_argument("--duration", type=float, default=FRAMES / FPS)
    parser.add_argument("--against", help="the full path of another fxrender, as the baseline")
    parser.add_argument("--cold", action="store_true", help="compile the shaders in every run")
    parser.add_argument("--sizes", nargs="+", default=["1920x1080", "640x360"])
    parser.add_argument("--formats", nargs="+", choices=FFMPEG_OPTIONS, default=FFMPEG_OPTIONS)
    parser.add_argument("--quality", nargs="+", default=["normal"])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--rivals", action="store_true", help="add gifsicle and gifski for GIF")
    parser.add_argument("--gifski", default=shutil.which("gifski"), help="npm install gifski")
    options = parser.parse_args()
    if options.rivals and not options.gifski:
        parser.error("--rivals needs gifski on the PATH, or --gifski")
    listed = json.loads(subprocess.check_output([f"{options.build}/fxrender", "list", "--json"]))
    sources = options.sources or [entry["name"] for entry in listed if entry["kind"] == "effect"]
    sources = CORE if sources == ["core"] else sources
    options.scenes = [entry["name"] for entry in listed if entry["kind"] != "effect"]
    if options.cold:
        os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
    options.sources = [os.path.abspath(name) if "." in name else name for name in sources]
    return options


def main() -> None:
    options = parse_options()
    rows: dict[tuple[str, str, str], list[tuple[Result, Result]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for source in options.sources:
            for size in options.sizes:
                case = Case(options, source, size)
                for kind in options.formats:
                    results = case.measure(kind)
                    for name, own in results.items():
                        base = results["baseline"]
                        rows.setdefault((kind, size, name), []).append((own, base))
                        print(
                            f"{Path(source).name:17} {size:9} {kind:6} {name:8} {own.wall:6.2f} s "
                            f"{own.cpu:6.2f} s CPU {own.megabytes:5.0f} MB {own.size:9} bytes "
                            f"{own.psnr:5.2f} dB, at worst {own.worst_psnr:5.2f} "
                            f"{base.wall / own.wall:5.2f}x",
                            flush=True,
                        )
    print_summary(rows)


if __name__ == "__main__":
    main()
