"""make-inputs.py SHELF FOLDER: a scan, a track and a Markdown book, for a system that has nothing to make them with."""

import subprocess
import sys
import tempfile
import wave
import zipfile
from pathlib import Path


def main(shelf: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(folder / "scan.cbz", "w") as scan:
        page: str = f"{scratch}/page.png"
        for command in (["import", "sample-data"], ["render", "tide tables", "3", "--dpi", "200", "--output", page]):
            subprocess.run([shelf, "--library", f"{scratch}/library", *command], check=True, capture_output=True)
        scan.write(page, "1.png")
    with wave.open(str(folder / "Silence.wav"), "wb") as track:
        track.setparams((1, 2, 8000, 0, "NONE", ""))
        track.writeframes(bytes(16_000))
    (folder / "knots.md").write_text("# Knots\n\nA bowline does not slip.\n")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
