"""Rosters as people save them, and names that stay text wherever they go."""

import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from discnotes.homework.names import file_stem, in_spreadsheet
from discnotes.homework.roster import read_roster
from tests.homework.course import command, load, marked, rows, set_for, work


def read(text, *columns):
    Path("roster.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_roster(Path("roster.csv"), columns)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ash\nRed Birch",
        "name\nZoë Ash\nRed Birch\n",
        "name\rZoë Ash\rRed Birch\r",
        "\ufeffName \r\n\r\n Zoe\u0308  Ash\r\nRed\u00a0Birch\u200b\r\n,,\r\n",
        "name\n----\nZoë Ash\nRed Birch\n```",
        "Students\nName\nZoë Ash\nRed Birch\n",
        "Statistics, autumn;;\n;;\nGroup;Full name;Score\n1;Zoë Ash;1,5\n2;Red Birch;2,5\n",
        "sep=;\nname;group\nZoë Ash;1\nname;group\nRed Birch;2\nTotal;3",
        "Surname\tFirst name\nAsh\tZoë\nBirch\tRed\n",
        "Name,Surname\nZoë,Ash\nRed,Birch\n",
        '"","student_name"\n"1","Zoë Ash"\n"2","Red\nBirch"\n',
        ",name,role\n0,Zoë Ash,Student\n1,Red Birch,Student\n",
        "name,role,\nZoë Ash,Student,joined late\nRed Birch,Student,\n",
        "Student,Quiz\n    Points Possible,10\nZoë Ash,\nRed Birch,\n",
    ],
)
def test_the_same_two_students(text):
    assert [person.name for person in read(text)] == ["Zoë Ash", "Red Birch"]


def test_a_comma_under_one_heading_is_part_of_the_name():
    assert [p.name for p in read('name\nAsh, Zoë\n"Birch, Red"')] == ["Ash, Zoë", "Birch, Red"]


def test_columns_can_be_named():
    assert read("Nom;Prénom;ID\nAsh;Zoë;007", "prénom", "NOM") == [("Zoë Ash", "007")]


def test_a_workbook():
    pd.DataFrame({"ID": [12, 13], "Name": ["NA", "Zoë"]}).to_excel("roster.xlsx", index=False)
    assert read_roster(Path("roster.xlsx"))[0] == [("NA", "12"), ("Zoë", "13")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no names"),
        ("name\n", "no names"),
        ("Ash,Zoë\nBirch,Red", "Which column has the names"),
        ("name,id\n,12", "Line 2 of roster.csv has no name"),
        ("name,id\nAsh, Zoë,12", "Line 2 has 3 cells"),
        ('name\n"Ash\nBirch\nCedar', "stray quotation mark"),
        ('name\n"Ash\nBirch', "stray quotation mark"),
        ("name\nZoë".encode("cp1252"), "--encoding cp1252"),
        ("name\nZoe".encode("utf-16-le"), "--encoding utf-16"),
        ("name\n" + "ash\n" * 2001, "more than 2,000"),
    ],
)
def test_a_doubt_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        read(text)


def test_namesakes_get_files_and_numbers_of_their_own():
    names = ["Ash", "Ash", "ASH", "Ash 2", "Äsh", "ash."]
    assert "namesake" in set_for(names, "2.1")
    students = load("week1/homework.json")["students"]
    assert len({student["seed"].lower() for student in students}) == len(names)
    assert len({path.name.casefold() for path in Path("week1").glob("*.ipynb")}) == len(names)
    marked()
    assert [row["name"] for row in rows()] == names


def test_an_id_tells_namesakes_apart_when_the_roster_changes():
    def files(roster):
        Path("roster.csv").write_text(roster, encoding="utf-8")
        command("set", "roster.csv", "2.1", "--out", "week1")
        return {s["id"]: (s["file"], s["seed"]) for s in load("week1/homework.json")["students"]}

    before = files("name,id\nAsh,1\nAsh,2\nAsh,2\nBrich,3")
    after = files("name,id\nAsh,4\nBirch,3\nAsh,2\nAsh,1")
    assert len(before) == 3 and len(after) == 4 and before.items() <= after.items()


def test_awkward_names_stay_text():
    names = [
        "=1+1",
        "@x",
        "-2",
        "../../up",
        "CON",
        "a\\b:c*?",
        "<b>$x$</b>`",
        "'\"; 1/0 #",
        "李 雷",
    ]
    names += ["?", "007", "May 4", "true", "x" * 300, "homework", "handed-in"]
    set_for(names, "2.1", "--sheets")
    assert "<b>" not in Path("week1/sheets.html").read_text(encoding="utf-8")
    notebooks = list(Path().rglob("*.ipynb"))
    assert len(notebooks) == len(names) and {path.parent.name for path in notebooks} == {"week1"}
    for path in notebooks:
        heading = work(path, {"2.1": "99"})["cells"][0]["source"].split("\n")[2]
        assert not re.search(r"[<$*]", re.sub("`[^`]*`", "", heading))
    marked()
    assert [row["name"].removeprefix("'") for row in rows()] == names
    assert {row["status"] for row in rows()} == {"marked"}
    assert not [cell for row in rows() for cell in row.values() if cell.startswith((*"=+-@",))]
    assert [row["name"] for row in rows()][10:13] == ["'007", "'May 4", "'true"]


@given(st.text() | st.sampled_from(["nul", "COM¹", "Aux.", "lpt9 ", "..", "😀" * 99, "𠀀" * 99]))
def test_any_name_makes_a_file_that_windows_allows(name):
    stem = file_stem(name)
    assert re.fullmatch(r'[^\x00-\x20<>:"/\\|?*.]+', stem)
    assert stem not in ("nul", "com1", "aux", "lpt9") and len(stem.encode()) < 200
    assert in_spreadsheet(name)[:1] not in (*"=+-@\t\r",)
