"""What the grader found in one file: a `Mark` for each part of its rubric."""

from dataclasses import dataclass

from cs42lib.grading.download.sites import Student

LEFT_TO_A_PERSON = "Left to a person."


@dataclass(frozen=True)
class Mark:
    """The points for one part of a rubric."""

    name: str
    points: float
    max_points: int
    note: str
    undecided: float = 0  # points that are neither given nor taken off
    transcript: str = ""
    picture: str = ""  # a PNG, in base64
    crash: str = ""  # the piece of the note that explains a crash, if one ended the run
    by_a_person: bool = False  # Does the rubric leave this part to a person?

    @property
    def manual_points(self) -> int:
        """The points that the rubric leaves to a person."""
        return self.max_points if self.by_a_person else 0

    @property
    def cause(self) -> str:
        """A value that marks share if they failed for one reason, whatever the inputs were."""
        lines_of_code = [line for line in self.crash.splitlines() if line.startswith("    ")]
        return "\n".join(lines_of_code[-2:]) or self.crash or self.note

    @property
    def lost(self) -> float:
        return round(self.max_points - self.points - self.undecided - self.manual_points, 6)


@dataclass(frozen=True)
class Grade:
    """The marks for one file."""

    owner: Student
    file: str  # the handout's name for it
    marks: list[Mark]
    notes: list[str]  # about the file as a whole
    source: str = ""  # as it was run, if it was
    read_from: str = ""  # the name in the download of the file that was chosen
    checksum: str = ""  # of the files that were handed in for it
    run_key: str = ""  # a checksum of all that the marks depend on. If it stays, so do they

    @property
    def student(self) -> str:
        return self.owner.name

    @property
    def key(self) -> tuple[str, str]:
        return self.student, self.file

    @property
    def points(self) -> float:
        return sum(mark.points for mark in self.marks)

    @property
    def undecided(self) -> float:
        return sum(mark.undecided for mark in self.marks)

    @property
    def max_points(self) -> int:
        return sum(mark.max_points for mark in self.marks)

    def title_of(self, mark: Mark) -> str:
        """The name of one of its parts in the gradebook, decisions.csv and points.csv."""
        return f"{self.file}: {mark.name}"
