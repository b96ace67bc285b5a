"""Tests in a real kernel. They need nbclient and ipykernel, so pytest runs them only if they are named."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

GUIDE = Path(__file__).parents[3] / "docs/guides/python.ipynb"


def executed(notebook, folder, **options):
    """The outputs of each cell, by its id."""
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}, **options).execute()
    return {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}


def test_the_guide_runs_and_shows_what_it_says(tmp_path):
    outputs = executed(nbformat.read(GUIDE, as_version=4), tmp_path, timeout=300)

    def shown(cell, kind="text/html"):
        return outputs[cell][-1]["data"][kind]

    assert shown("count", "text/plain") == "95815104"
    assert "<svg" in shown("puzzle", "image/svg+xml")
    assert "mine: pass" in shown("verify")
    assert "broken: wrong answer at n = 2" in shown("broken") and "<svg" in shown("broken")
    assert "columns[row] = row" in shown("crash") and "IndexError" in shown("crash")
    assert "timeout at n = 2" in shown("endless")
    assert "Time against n" in shown("race") and "Not ranked" not in shown("race")
    assert "<table" in shown("records")
    assert "<iframe" in shown("trace")
    assert (tmp_path / "race.json").exists()


def test_the_stop_button_ends_a_search_and_the_kernel_goes_on(tmp_path):
    sources = [
        "import queens_workbench as qw\ndef endless(n):\n    while True: pass",
        "qw.count(26)",
        "qw.verify(endless, timeout=3600)",
        "qw.count(8)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    outputs = executed(notebook, tmp_path, timeout=5, interrupt_on_timeout=True, allow_errors=True)
    _, counting, verifying, last = outputs.values()
    assert counting[0]["ename"] == verifying[0]["ename"] == "KeyboardInterrupt"
    assert last[0]["data"]["text/plain"] == "92"
