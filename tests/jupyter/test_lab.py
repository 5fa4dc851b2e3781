import re

import nbformat
import pytest

from cs42lib import InputError
from cs42lib.common.paths import NOTEBOOKS
from cs42lib.jupyter.labfiles import WIDGET_STATE, WIDGET_VIEW, kernel_widgets
from tests.helpers import copy_notebooks


def test_copies_are_valid_and_not_yet_run(tmp_path):
    copies = copy_notebooks(tmp_path / "new" / "folder")
    assert [path.relative_to(tmp_path / "new" / "folder") for path in copies] == [
        path.relative_to(NOTEBOOKS)
        for path in sorted(NOTEBOOKS.glob("**/0*.ipynb"))
        if ".ipynb_checkpoints" not in path.parts
    ]
    for path in copies:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        assert not any(cell.get("outputs") for cell in notebook.cells)


def test_only_missing_lessons_are_copied(tmp_path):
    edited, deleted, *_ = copy_notebooks(tmp_path)
    edited.write_text("my work")
    deleted.unlink()
    assert copy_notebooks(tmp_path) == [deleted]
    assert edited.read_text() == "my work"


def test_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "notes").write_text("my work")
    with pytest.raises(InputError, match="is a file"):
        copy_notebooks(tmp_path / "notes")


def test_widgets_with_stored_state_need_no_kernel():
    live, stored, text = (
        {"data": {WIDGET_VIEW: {"model_id": "a"}}},
        {"data": {WIDGET_VIEW: {"model_id": "b"}}},
        {"data": {"text/plain": "42"}},
    )
    metadata = {"widgets": {WIDGET_STATE: {"state": {"b": {}}}}}
    notebook = {"metadata": metadata, "cells": [{"outputs": [live, stored, text]}, {}]}
    assert kernel_widgets(notebook) == [live]


def test_solved_lessons_have_their_own_names_and_links(tmp_path):
    theirs = {path: path.read_bytes() for path in copy_notebooks(tmp_path)}
    solved = copy_notebooks(tmp_path, solved=True)
    assert len(solved) == len(theirs)
    assert theirs == {path: path.read_bytes() for path in theirs}
    linked = set()
    for path in solved:
        text = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
        for link in re.findall(r"\]\(([\w./-]+\.ipynb)", text):
            linked.add((path.parent / link).resolve())
    assert set(solved[1:]) <= linked <= set(solved)


def test_there_are_no_solved_lessons_when_solutions_are_off(tmp_path, monkeypatch):
    monkeypatch.setenv("CS42_SOLUTIONS", "off")
    with pytest.raises(InputError, match="CS42_SOLUTIONS"):
        copy_notebooks(tmp_path, solved=True)
    assert list(tmp_path.iterdir()) == []
