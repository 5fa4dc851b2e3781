"""Which of a student's data and modules are copied to where their homework runs."""

import re
from contextlib import suppress

from cs42lib.grading.download.choose_file import ATTEMPT, Homework, homework_of, upload_order
from cs42lib.grading.download.sites import SubmittedFile

MAX_MEGABYTES, MAX_FILES = 20, 200
COPIED_ONLY_IF_NAMED = re.compile(
    r"\.(ipynb|zip|pdf|docx?|html|png|jpe?g|gif|bmp|tiff?|heic|mp4|mov)$"
)


def supporting_files(homework: Homework, source: str) -> tuple[dict[str, str], list[str]]:
    """The path of each file to copy, by its name, and the names of needed ones past the limit."""
    files = _files_near(homework)
    named = {name for name in files if name.rpartition("/")[2].removesuffix(".py") in source}
    paths: dict[str, str] = {}
    left_out, room = [], MAX_MEGABYTES * 2**20
    for name in sorted(files, key=lambda name: (name not in named, name.count("/"))):
        path = files[name].path
        is_spare = COPIED_ONLY_IF_NAMED.search(name.lower()) or homework_of(files[name])
        if path and (name in named or not is_spare):
            with suppress(OSError):
                if len(paths) < MAX_FILES and (size := path.stat().st_size) <= room:
                    paths[name], room = str(path.absolute()), room - size
                elif name in named:
                    left_out.append(name)
    return paths, left_out


def _files_near(homework: Homework) -> dict[str, SubmittedFile]:
    """The files in, below or above the homework's folder, by the names that would open them.

    Of two with one name, the one in its folder counts, and then the later. A file that was uploaded
    again, as words-1.txt, also takes its original name, unless data of that name came with it.
    """
    assert homework.chosen
    home, by_name = homework.chosen.name.parent, {}
    files = [f for f in homework.student.files if f.path and not f.why_unopened]
    files.remove(homework.chosen)
    files.sort(key=lambda f: (f.name.is_relative_to(home), f.attempt, f.date, *upload_order(f)))
    for file in files:
        if file.name.is_relative_to(home):
            name = str(file.name.relative_to(home))
        elif home.is_relative_to(file.name.parent):
            name = file.name.name
        else:
            continue
        by_name[name] = file
        original_name = ATTEMPT.sub("", name)
        other = by_name.get(original_name, file)
        came_with_it = other.name.name == original_name and other.attempt >= file.attempt
        if name.endswith(".py") or not came_with_it:
            by_name[original_name] = file
    return by_name
