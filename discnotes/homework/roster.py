"""Find the students in a roster. Where it could mean two things, ask which."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from discnotes._inputs.messages import listed
from discnotes.homework.names import tidy
from discnotes.homework.tables import Rows, read_rows

# Headings, without case, spaces or punctuation. In each list the earlier ones are preferred.
WHOLE = ["fullname", "studentname", "name", "names", "displayname", "student", "students"]
GIVEN = ["firstname", "firstnames", "givenname", "givennames", "forename", "forenames", "first"]
FAMILY = ["lastname", "familyname", "surname", "last"]
IDS = ["studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "id", "userid"]
LOGINS = ["username", "login", "handle", "email", "emailaddress"]
NOT_A_STUDENT = r"(?i)points possible|(grand )?total\b[\W\d]*(students)?|# .*|[`=_-]{3,}\w*"
MOST_STUDENTS = 2000


class Person(NamedTuple):
    name: str
    id: str


def read_roster(
    path: Path, columns: Sequence[str] = (), encoding: str = "utf-8"
) -> tuple[list[Person], list[str]]:
    """Return the students in order, and remarks on how they were read."""
    asked = [_bare(column) for column in columns]
    known = {*(asked or WHOLE + GIVEN + FAMILY), *IDS, *LOGINS}
    try:
        rows = read_rows(path, encoding, lambda cell: _bare(cell) in known)
    except (UnicodeError, LookupError):
        raise ValueError(
            f"{path.name} is not {encoding} text. Save it as 'CSV UTF-8' or as .xlsx, or name its "
            "encoding, as in --encoding cp1252 or --encoding utf-16."
        ) from None

    people: list[Person] = []
    remarks: list[str] = []
    for line, person in _people(rows, asked, remarks).items():
        if re.fullmatch(NOT_A_STUDENT, person.name):
            remarks.append(f"Line {line}, {person.name!r}, is not taken for a student.")
        elif not person.name:
            raise ValueError(f"Line {line} of {path.name} has no name. Fill it in, or delete it.")
        elif person.id and person in people:
            remarks.append(f"Line {line} repeats {person.name} and their ID: that is one student.")
        else:
            people.append(person)
        if len(people) > MOST_STUDENTS:
            raise ValueError(f"{path.name} has more than {MOST_STUDENTS:,} names. Divide it.")
    if not people:
        raise ValueError(f"There are no names in {path.name}.")
    return people, remarks


def _people(rows: Rows, asked: list[str], remarks: list[str]) -> dict[int, Person]:
    headers = {line: row for line, row in rows.items() if _name_columns(row, asked)}
    if not headers:
        return _without_header(rows, asked, remarks)
    start = _likeliest(headers, asked)
    header = rows[start]
    parts, ids = _name_columns(header, asked), _find(header, IDS + LOGINS)
    remarks.append(f"The names are from {' and '.join(repr(tidy(header[j])) for j in parts)}.")

    people = {}
    for line, row in rows.items():
        if line <= start or (line in headers and (row == header or len(header) == 1)):
            continue
        if len(header) == 1:  # so a comma is part of the name
            row = [", ".join(filter(None, map(tidy, row)))]
        if any(map(tidy, row[len(header) :])):
            raise ValueError(
                f"Line {line} has {len(row)} cells, under {len(header)} headings. Put quotation "
                "marks round a name that has a comma in it."
            )
        if len(row) == 1 < len(header) and not re.fullmatch(NOT_A_STUDENT, tidy(row[0])):
            remarks.append(f"Line {line} holds only {tidy(row[0])!r}. Delete it if it is a note.")
        cells = [*map(tidy, row), *[""] * len(header)]
        name = tidy(" ".join(cells[j] for j in parts))
        people[line] = Person(name, next((cells[j] for j in ids if j not in parts), ""))
    return people


def _likeliest(headers: Rows, asked: list[str]) -> int:
    """Choose the header's line. A title has fewer cells, and a role such as "Student" recurs."""
    distinct = set(map(tuple, headers.values()))
    counts = Counter(entry for row in distinct for entry in enumerate(row))

    def merit(line: int) -> tuple[bool, int]:
        row = headers[line]
        j = _name_columns(row, asked)[0]
        return counts[j, row[j]] == 1, sum(map(bool, row))

    return max(headers, key=merit)


def _without_header(rows: Rows, asked: list[str], remarks: list[str]) -> dict[int, Person]:
    cells = {line: list(filter(None, map(tidy, row))) for line, row in rows.items()}
    if wide := [line for line in cells if asked or len(cells[line]) > 1]:
        raise ValueError(
            f"Which column has the names? Line {wide[0]} holds {listed(cells[wide[0]])}. Give its "
            "heading with --column, or head it 'name', or 'first name' and 'last name'."
        )
    if cells:
        first = next(iter(cells.values()))[0]
        remarks.append(f"There is no heading such as 'name', so {first!r} is the first student.")
    return {line: Person(name, "") for line, (name,) in cells.items()}


def _name_columns(row: list[str], asked: list[str]) -> list[int]:
    """Return the columns that make up a name, if this row is a header."""
    if asked:
        found = [_find(row, [heading]) for heading in asked]
        return [columns[0] for columns in found] if all(found) else []
    given, family = _find(row, [*GIVEN, "name"]), _find(row, FAMILY)
    if given and family:
        return [given[0], family[0]]
    return _find(row, WHOLE + FAMILY + GIVEN + LOGINS)[:1] or _find(row, IDS)[: len(row) == 1]


def _find(row: list[str], headings: list[str]) -> list[int]:
    bare = list(map(_bare, row))
    return [bare.index(heading) for heading in headings if heading in bare]


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", tidy(heading).casefold())
