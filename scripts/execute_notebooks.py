"""Re-execute the committed notebooks in place: all of them, or those named."""

import base64
import os
import sys
from itertools import pairwise
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cs42lib.common.paths import write_whole
from cs42lib.jupyter.labfiles import WIDGET_VIEW

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = ["notebooks/*.ipynb", "notebooks/further/*.ipynb", "tests/*/*.ipynb"]
METADATA = {  # no version numbers, so that the files don't depend on who ran them
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(path: Path) -> None:
    """Run one notebook and save its outputs. If a cell fails, the file is left as it was."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            tidy(output.get("data", {}), path, is_app="app" in cell.metadata.get("tags", []))
    mark_slides(notebook.cells)
    write_whole(path, nbformat.writes(notebook) + "\n")


def mark_slides(cells: list[nbformat.NotebookNode]) -> None:
    """Tag sections as slides, other cells as subslides, and predicted results as fragments."""
    for before, cell in pairwise([None, *cells]):
        if cell.cell_type == "markdown":
            kind = "slide" if cell.source.startswith(("# ", "## ")) else "subslide"
        elif before.cell_type == "code":
            kind = "subslide"
        else:
            kind = "fragment" if "**Predict" in before.source else "-"
        cell.metadata.slideshow = {"slide_type": kind}


def tidy(data: dict[str, object], path: Path, is_app: bool) -> None:
    """A saved widget is dead, so keep only its repr. An app also gets its screenshot."""
    data.pop("image/jpeg", None)  # Pillow offers each picture twice
    if data.pop(WIDGET_VIEW, None) and is_app:
        screenshot = ROOT / "docs" / "images" / f"{path.stem}.png"
        data["image/png"] = base64.b64encode(screenshot.read_bytes()).decode()


def main() -> None:
    """Execute each notebook with this environment's kernel."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    everything = [path for pattern in NOTEBOOKS for path in sorted(ROOT.glob(pattern))]
    for path in map(Path, sys.argv[1:] or everything):
        print(f"Executing {path.parent.name}/{path.name}", flush=True)
        execute(path)


if __name__ == "__main__":
    main()
