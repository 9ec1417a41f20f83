"""Times a table's rows on the map, the globe and the radar, as 1080p loops.

Each case is compared with the one that it names. Times are medians of alternating runs, after one
run to warm the driver's shader cache.
"""

import argparse
import os
import random
import tempfile
from pathlib import Path

from bench import Result, median, run_pipe

ROOT = Path(__file__).resolve().parents[2]

# What is drawn, the words that draw it, and what its time is compared with.
CASES = [
    ("`radar`, with no table", "radar", None),
    ("40 contacts on it", "radar --data 40.csv", 0),
    ("A map of 40 places", "map --data 40.csv", 0),
    ("With routes from a hub", "map --data 40.csv --hub London", 0),
    ("2,000 places", "map --data 2000.csv", 2),
    ("2,000, sized", "map --data 2000.csv --size-by staff", 2),
    ("2,000, with routes", "map --data 2000.csv --hub London", 3),
    ("10,000 places", "map --data 10000.csv", 2),
    ("A globe of 40, with routes", "globe --data 40.csv --hub London --duration 4", 0),
    ("A globe of 2,000 places", "globe --data 2000.csv --duration 4", 8),
]


def write_table(path: str, rows: int) -> None:
    """Real cities, taken at random, so that they crowd as real data do."""
    chance = random.Random(rows)
    lines = (ROOT / "src/geo/data/cities.txt").read_text(encoding="utf-8").splitlines()
    cities = [line.split("\t") for line in lines if line[0] not in "#+"]
    cities = [city for city in cities if float(city[1]) > -56]
    table = ["name\tlat\tlon\tstaff\tbearing\trange"]
    for names, lat, lon, _ in chance.choices(cities, k=rows):
        staff, bearing, distance = (chance.randrange(1, most) for most in (500, 360, 100))
        table.append(f"{names.split('|')[0]}\t{lat}\t{lon}\t{staff}\t{bearing}\t{distance}")
    Path(path).write_text("\n".join(table), encoding="utf-8")


def render(build: Path, words: str, output: str) -> Result:
    command = [f"{build}/fxrender", *words.split(), "--size=1920x1080", "--device=software"]
    result = run_pipe([[*command, "-q", "--force", output]])
    result.size = os.path.getsize(output)
    return result


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench maps", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--format", default="mp4")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for rows in 40, 2000, 10000:
            write_table(f"{rows}.csv", rows)
        _, *rounds = [
            [render(options.build, words, f"out.{options.format}") for _, words, _ in CASES]
            for _ in range(1 + options.runs)
        ]
    results = [median(runs) for runs in zip(*rounds)]
    print("| | Case | Wall, s | CPU, s | Against | Peak memory, MB | MB |\n" + "|---" * 7 + "|")
    for number, ((name, _, base), own) in enumerate(zip(CASES, results), 1):
        against = ""
        if base is not None:
            wall, cpu = own.wall / results[base].wall, own.cpu / results[base].cpu
            against = f"{wall:.1f}x row {base + 1} (CPU {cpu:.1f}x)"
        print(
            f"| {number} | {name} | {own.wall:.2f} | {own.cpu:.2f} | {against} "
            f"| {own.megabytes:.0f} | {own.size / 1e6:.1f} |"
        )


if __name__ == "__main__":
    main()
