"""Which of the class's students each student in a download is."""

from collections import defaultdict

from cs42lib.common.errors import InputError
from cs42lib.grading.download.names import are_alike, spellings
from cs42lib.grading.download.sites import Student

NEW = " (new)"  # An instructor ends a folder's name with this, to say that it is a new student's.


def match_students(
    found: list[Student], students: list[Student], removed: list[Student]
) -> dict[Student, Student]:
    """The student, perhaps a removed one, whom each of those found plainly is, if there is one.

    Raises InputError, with the candidates, if one of them might be somebody in the class.
    """
    known = [*removed, *students]
    matches, doubts = _exact_matches(found, known), {}
    others = [new for new in found if new not in matches and not new.name.endswith(NEW)]
    for new, candidates in _with_the_same_name(others, known).items():
        if len(candidates) == 1 and candidates[0] not in matches.values():
            matches[new] = candidates[0]
        elif candidates:
            doubts[new] = candidates

    matched = set(matches.values())
    absent = [student for student in students if student not in matched]
    for new in others:
        if new in matches or new in doubts:
            continue
        if candidates := [student for student in absent if _might_be(new, student)]:
            doubts[new] = candidates
    if doubts:
        raise InputError(_explanation(doubts))
    return matches


def student_named(name: str, students: list[Student]) -> Student:
    """The one student with this name or id. Raises InputError, with any candidates."""
    typed = Student(name)
    found = [each for each in students if each.name == name]
    found = found or _with_the_same_name([typed], students)[typed]
    if len(found) == 1:
        return found[0]
    if candidates := found or [each for each in students if _might_be(typed, each)]:
        raise InputError(f"Did you mean {' or '.join(each.name for each in candidates)}?")
    raise InputError(f"The class has no student named {name}.")


def name_for(new: Student, taken: set[str]) -> str:
    """The name under which a new student joins the class. Decisions are filed by it."""
    name = new.name.removesuffix(NEW)
    if name not in taken:
        return name
    return f"{name} ({new.id})" if new.id else new.name


def _exact_matches(found: list[Student], known: list[Student]) -> dict[Student, Student]:
    """Match by the course site's id, or by the whole name where neither has an id."""
    by_id = {(each.site, each.id): each for each in known if each.id}
    by_name = {each.folder or each.name: each for each in known if not each.id}
    matches = {}
    for new in found:
        if new.id:  # The first format of the marks folder stored an id without its site.
            match = by_id.get((new.site, new.id)) or by_id.get(("", new.id))
        else:
            match = by_name.get(new.folder or new.name)
        if match:
            matches[new] = match
    return matches


def _with_the_same_name(found: list[Student], known: list[Student]) -> dict[Student, list[Student]]:
    """For each student found, the known ones of that name. A folder may be named by an id."""
    by_name: dict[str, list[Student]] = defaultdict(list)
    by_id: dict[str, list[Student]] = defaultdict(list)
    for student in known:
        for spelling in _spellings_of(student):
            by_name[spelling].append(student)
        for spelling in spellings(student.id):
            by_id[spelling].append(student)
    candidates = {}
    for new in found:
        named = [s for each in _spellings_of(new) for s in by_name[each] + by_id[each]]
        named += [s for each in spellings(new.id) for s in by_name[each]]
        candidates[new] = [s for s in dict.fromkeys(named) if not _are_two_accounts(new, s)]
    return candidates


def _might_be(new: Student, known: Student) -> bool:
    return not _are_two_accounts(new, known) and are_alike(new.bare_name, known.bare_name)


def _are_two_accounts(new: Student, known: Student) -> bool:
    """Do both have ids from one site? Those differ, as equal ids have been matched already."""
    return bool(new.id and known.id and known.site in (new.site, ""))


def _spellings_of(student: Student) -> frozenset[str]:
    return spellings(student.name) | spellings(student.bare_name)


def _explanation(doubts: dict[Student, list[Student]]) -> str:
    lines = ["Nothing was graded, as it isn't clear who these students are:"]
    for new, candidates in doubts.items():
        names = [f"{s.bare_name} (id {s.id})" if s.id else s.name for s in candidates]
        lines.append(f"  {new.name} could be {' or '.join(names)}.")
    if any(not new.site for new in doubts):
        lines.append(
            "Give the folder that student's whole name, or their id. "
            f'If it is somebody else\'s, end its name with "{NEW.strip()}".'
        )
    if any(new.site for new in doubts):
        lines.append(
            "Take out the student whom you added, with --remove NAME, and grade the download. "
            "Then add their folder again under their whole name."
        )
    return "\n".join(lines)
