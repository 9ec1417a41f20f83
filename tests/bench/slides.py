"""Times decks against the loops that they hold, and measures the memory that a large deck takes.

Times are medians of alternating runs, after one run to warm the driver's shader cache.
"""

import argparse
import json
import os
import tempfile
import zipfile
from pathlib import Path

from bench import Result, median, run_pipe

SOURCES = ["radar", "alert", "gauge", "heartbeat", "contours", "dash-rect"]
LARGE_MEGABYTES = 200

# What is made, the words that make it, and what its time is compared with.
CASES = [
    ("`radar` to MP4", "radar out.mp4", None),
    ("To a deck", "radar out.pptx", 0),
    ("A batch of six MP4s", "batch loops.json --rebuild", None),
    ("The same, as one deck", "batch deck.json --rebuild", 2),
    ("The same, as marks that fill six slides", "slides marked.pptx live.pptx --rebuild", 2),
    ("Again, with nothing changed", "slides live.pptx live.pptx", 2),
    (f"The marks in a deck of {LARGE_MEGABYTES} MB", "slides large.pptx big.pptx --rebuild", 2),
]


def write_batch(path: str, output: str) -> None:
    jobs = [{"source": source, "output": output} for source in SOURCES]
    Path(path).write_text(json.dumps({"jobs": jobs}))


def mark_slides(path: str, padding_megabytes: int) -> None:
    """Turns the alt text of each slide of the batch's deck into a command."""
    with zipfile.ZipFile("deck.pptx") as deck, zipfile.ZipFile(path, "w") as marked:
        slides = [f"ppt/slides/slide{number + 1}.xml" for number in range(len(SOURCES))]
        for name in deck.namelist():
            content = deck.read(name)
            if name in slides:
                before, _, rest = content.partition(b'descr="')
                command = f"fxrender {SOURCES[slides.index(name)]} --preset dark"
                content = b'%sdescr="%s"%s' % (before, command.encode(), rest.partition(b'"')[2])
            marked.writestr(name, content)
        for number in range(padding_megabytes):
            marked.writestr(f"ppt/media/photo{number}.png", os.urandom(1_000_000))


def run(build: Path, words: str) -> Result:
    return run_pipe([[f"{build}/fxrender", *words.split(), "-q", "--force", "--device=software"]])


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench slides", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_batch("loops.json", "{source}.mp4")
        write_batch("deck.json", "deck.pptx")
        run(options.build, "batch deck.json")
        mark_slides("marked.pptx", 0)
        mark_slides("large.pptx", LARGE_MEGABYTES)
        rounds = [[run(options.build, words) for _, words, _ in CASES] for _ in range(options.runs)]
    results = [median(runs) for runs in zip(*rounds)]
    print("| | Case | Wall, s | CPU, s | Against | Peak memory, MB |\n" + "|---" * 6 + "|")
    for number, ((name, _, base), own) in enumerate(zip(CASES, results), 1):
        against = "" if base is None else f"{own.wall / results[base].wall:.2f}x row {base + 1}"
        print(
            f"| {number} | {name} | {own.wall:.2f} | {own.cpu:.2f} | {against} "
            f"| {own.megabytes:.0f} |"
        )


if __name__ == "__main__":
    main()
