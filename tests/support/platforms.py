"""A class of three on each course platform: its gradebook, and its names for their files."""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple

LOGINS = {"A": "sa1", "B": "sb2", "C": "sc3"}


class Platform(NamedTuple):
    name: str
    column: str
    """The assignment's, without what the platform adds to its heading."""
    file_name: str
    extras: dict[str, str]
    """What else it puts in its zip."""

    @property
    def gradebook(self):
        return Path(__file__).with_name("gradebooks") / f"{self.name}.csv"

    def file(self, student, original="hand-in.txt"):
        """Its name for a file that A, B or C uploaded."""
        n, login = "ABC".index(student) + 1, LOGINS[student]
        return self.file_name.format(student, student.lower(), n=n, login=login) + original


ATTEMPT = "_attempt_2026-03-01-10-00-00"
RECEIPT = """Name: Student A (sa1)
Assignment: Ladders 2
Date Submitted: Sunday, March 1, 2026 10:00:00 AM UTC
Current Grade: Needs Grading

Submission Field:
{}

Comments:
There are no student comments for this assignment.

Files:
No files were attached to this submission.
"""
NOTHING_TYPED = "There is no student submission text data for this assignment."

CANVAS, MOODLE, BRIGHTSPACE, BLACKBOARD = PLATFORMS = [
    Platform(
        "canvas",
        "Ladders",
        "{1}student_LATE_4821{n}_77{n}_",
        {"studenttest_48999_770_hand-in.txt": "Just trying"},
    ),
    Platform("moodle", "Grade", "Student {0}_550{n}_assignsubmission_file/", {}),
    Platform(
        "brightspace",
        "Ladders",
        "9100{n}-3040 - Student {0} - Mar 1, 2026 1000 AM - ",
        {"index.html": "<table><tr><td>A, Student<td>hand-in.txt<td>Mar 1, 2026</table>"},
    ),
    Platform(
        "blackboard",
        "Ladders",
        "Ladders_2_{login}" + ATTEMPT + "_",
        {
            f"Ladders_2_sa1{ATTEMPT}.txt": RECEIPT.format(NOTHING_TYPED),
            f"Ladders_2_me_previewuser{ATTEMPT}_hand-in.txt": "Just trying",
        },
    ),
]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()
