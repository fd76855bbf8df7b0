"""Running other programs that induce word classes, where they are on PATH."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import Run, run

PROGRAMS = {"ClusterCat": "clustercat", "Brown": "wcluster", "Clark": "cluster_neyessenmorph"}


def installed() -> list[str]:
    return [name for name, program in PROGRAMS.items() if shutil.which(program)]


def cluster(name: str, text: Path, classes: int) -> tuple[Run, dict[str, str]]:
    """Cluster every word of a tokenized text, in lower case and on two threads where it can."""
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "input"), Path(folder, "output")
        # wcluster empties the folder that it is given.
        own = Path(folder, "brown")
        lowered = text.read_text(encoding="utf-8").lower()
        if name == "Clark":
            lowered = lowered.replace("\n", "\n\n").replace(" ", "\n")
        source.write_text(lowered, encoding="utf-8")
        arguments = {
            "ClusterCat": ["--in", source, "--classes", classes, "--threads", 2, "--min-count", 1],
            "Brown": ["--text", source, "--c", classes, "--threads", 2, "--output_dir", own],
            "Clark": ["-s", 5, "-m", 5, "-i", 10, source, source, classes],
        }[name]
        timing = run([PROGRAMS[name], *arguments], output)
        result = own / "paths" if name == "Brown" else output
        rows = [line.split() for line in result.read_text("utf-8", "replace").split("\n")]
    pairs = (row[1::-1] if name == "Brown" else row[:2] for row in rows if len(row) > 1)
    return timing, dict(pairs)
