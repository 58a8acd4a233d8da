"""A table reads the same however it was saved, or is refused with the cause."""

import gzip
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import discnotes as dn

CLEAN = "kind,length,mass\nash,1.5,30\nash,,31\nelm,-2.25,4000\nelm,0.125,32\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
LINES = CLEAN.splitlines()
GAPLESS = CLEAN.replace(",,", ",NA,")
FROM_R = (
    '"kind" "length" "mass"\n"1" "ash" 1.5 30\n"2" "ash" NA 31\n'
    '"5" "elm" -2.25 4000\n"7" "elm" 0.125 32\n'
)


@pytest.fixture
def read(tmp_path):
    def read(text, features=None, *, label="kind", saved_as="utf-8", **options):
        (tmp_path / "trees.csv").write_bytes(text.encode(saved_as))
        return dn.datasets.read_csv(tmp_path / "trees.csv", label, features, **options)

    return read


def with_labels(*labels):
    return "kind,x\n" + "".join(f"{label},{i}\n" for i, label in enumerate(labels))


SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": SEMICOLONS,
    "semicolons and decimal points": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "title": 'Trees, by "kind\n\n' + CLEAN,
    "title that names the label": "Kind, of tree\nlabel,kind,\n" + CLEAN,
    "title with an open quotation": '"Trees\n' + CLEAN.replace("elm", '"elm"'),
    "separator named": "sep=;\n" + SEMICOLONS,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "empty columns": "".join(f",{line.replace(',', ',,')},\n" for line in LINES),
    "separator after each row": LINES[0] + "\n" + ",\n".join(LINES[1:]) + ",\n",
    "separator after the header": CLEAN.replace("mass", "mass,"),
    "spaces": CLEAN.replace(",", " ,\xa0").replace("\n", " \n "),
    "spaced quotes": "".join('"' + line.replace(",", '" , "') + '"\n' for line in LINES),
    "capitals": CLEAN.replace(LINES[0], LINES[0].upper()),
    "row numbers": "".join(f"{i or ''},{line}\n" for i, line in enumerate(LINES)),
    "row numbers saved twice": "".join(f"{i or 'Unnamed: 0'},{t}\n" for i, t in enumerate(LINES)),
    "notes": "".join(f'{line},"tall,\nold"\n' for line in LINES),
    "dates": SEMICOLONS.replace("\n", ";01.02.2020\n").replace("01.02.2020", "day", 1),
    "NA": CLEAN.replace(",,", ",NA,"),
    "typeset numbers": CLEAN.replace("-", "−").replace("4000", "4\u202f000"),
    "thousands beyond doubt": CLEAN.replace("4000", '"4,000.0"'),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "DOS end of file": CLEAN + "\x1a",
    "single spaces": GAPLESS.replace(",", " "),
    "runs of spaces": "  " + GAPLESS.replace(",", "    ").replace("\n", " \n "),
    "spaces and tabs": GAPLESS.replace(",", " \t", 4).replace(",", " "),
    "spaces and decimal commas": GAPLESS.replace(",", " ").replace(".", ","),
    "spaces under a title": "Length and mass of trees by kind\n" + GAPLESS.replace(",", " "),
    "spaces under a short title": "Trees by kind\n\n" + GAPLESS.replace(",", " "),
    "savetxt": "# " + GAPLESS.replace(",", " "),
    "tabs to line up": GAPLESS.replace(",", "\t").replace("\t32", "\t\t32"),
    "write.table": FROM_R,
    "printed by pandas": pd.read_csv(io.StringIO(CLEAN)).to_string(),
    "write.table with commas": FROM_R.replace(" ", ","),
    "write.table without quotes": FROM_R.replace(" ", "\t").replace('"', ""),
    "write.table with named rows": "kind\tlength\tmass\n"
    + "".join(f"tree {i}\t{line}\n" for i, line in enumerate(LINES[1:])).replace(",", "\t"),
    "class on its first row": CLEAN.replace("ash,,", ",,").replace("elm,0", ",0"),
    "exponents": CLEAN.replace("4000", "4E+03").replace("0.125", ".125"),
}


@pytest.mark.parametrize("features", [None, ["length", "mass"]])
@pytest.mark.parametrize("how", SAVED)
def test_the_way_of_saving_makes_no_difference(read, how, features):
    data = read(SAVED[how], features)
    assert data.X.tolist() == [[1.5, 30], [-2.25, 4000], [0.125, 32]]
    assert data.y.tolist() == ["ash", "elm", "elm"]
    assert [name.lower() for name in data.feature_names] == ["length", "mass"]
    assert data.dropped == (1,)


REFUSED = [
    (CLEAN.replace("elm,0", "Elm,0"), r"'elm' \(line 4\) and 'Elm' \(line 5\) differ only in case"),
    (with_labels("1", "1.0"), "same number"),
    (with_labels("1", "01"), "same number"),
    (with_labels("EU", "NA"), "Line 3 has the label 'NA'"),
    (CLEAN.replace("32", "heavy"), "Line 5, column 'mass' holds 'heavy', which is not a number"),
    (CLEAN.replace("32", "inf"), "Line 5, column 'mass' holds 'inf', which is not a number"),
    (CLEAN.replace("31", "-1e999"), "Line 3, column 'mass' holds '-1e999', which is not a number"),
    ("kind,share\na,5%\nb,0\nb,7\n", "Line 4, column 'share' holds '7', but .* percentages"),
    ("kind,x,price\na,1,$5\nb,2,$7\n", r"column 'price' holds '\$5'"),
    ("kind,x,y\n,cm,g\na,1,2\nb,3,4\n", "Line 2, column 'x' holds 'cm'"),
    (CLEAN.replace("32", '"3"2'), "Line 5 has a stray quotation mark"),
    (CLEAN + CLEAN, "Line 6, column 'length' holds 'length'"),
    ("kind x y\nash 1 2\nred oak 3 4\nelm 5 6\n", "line 3 has 4 cells.*quotation marks"),
    ("kind x y\nash 1 2\n 3 4\n 5 6\n", "line 3 has 2 cells.*name the class on every row"),
    ("x y kind\n1.5 2 red oak\n2.5 4 red elm\n", "ragged: line 2 has 4 cells"),
    ("id;kind;x\n1;a;5;6\n2;b;7;8\n", "ragged: line 2 has 4 cells"),
    ('kind,a,b,x\nash,p,q,1\nash,p,q,2\nelm,3" by,4",5,6\n', "ragged: line 4 has 5 cells"),
    ('kind,x,y\na,1,2\nb,"3,5"\n', "ragged: line 3 has 2 cells"),
    (with_labels("a", "", "", "b", "", "", "a", ""), r"line 3\. If each name stands for a block"),
    (with_labels("", "a", "", "", "b", ""), r"line 2\. If each name stands for a block"),
    ("kind,x,y\n" + "a,1.5,2\nb,2.5,1\n" * 4 + "All,16,12\n", "Line 10 holds the totals"),
    ("kind,x,y\na,1,none\nb,2,few\nb,3,4\n", "column 'y' holds 'none'"),
    (CLEAN.replace("4000", '"4,000"'), "Line 4, column 'mass' holds '4,000', which is ambiguous"),
    (SEMICOLONS.replace("4000", "4.000"), "'4.000', which is ambiguous"),
    ("kind;x\na;1,234\nb;987\n", "'1,234', which is ambiguous"),
    ("kind\tx\na\t1.234\nb\t987\n", "'1.234', which is ambiguous"),
    (CLEAN.replace("1.5", '"1,5"'), "'1,5', but the decimal mark is '.'"),
    (CLEAN.replace("1.5", "1,5"), "ragged: line 2 has 4 cells"),
    (CLEAN.replace(",,", ","), "ragged: line 3 has 2 cells"),
    ("kind,x\na,1,5\nb,2,5\n", "ragged: line 2 has 3 cells"),
    ("kind,x,y\na,1,2\nb,2,5,\nb,3,4\n", "ragged: line 3 has 4 cells"),
    (CLEAN.replace("mass", "length"), "More than one column is named 'length'"),
    (CLEAN.replace("mass", ""), "holds '30' has no name"),
    (CLEAN.replace(",31", ',"31'), "Line 3 has a stray quotation mark"),
    ('kind,x,note\na,1,"\nb,2,"\nb,3,old\n', "Line 2 has a stray quotation mark"),
    (CLEAN.replace("kind", "sort"), "no column 'kind'.*'sort', 'length', 'mass'"),
    ("Kind,KIND,x\na,b,1\n", "could be any of the columns"),
    ("kind,place\nash,wood\n", "No column of numbers"),
    ("kind,x\n,1\n,2\n", "No row is complete: column 'kind'"),
    (LINES[0], "no rows"),
    ("", "no column 'kind'"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_doubtful_table_is_refused(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("features", "cause"),
    [(["girth"], "no column 'girth'"), (["mass", "MASS"], "once"), (["kind"], "not the label")],
)
def test_a_wrong_choice_of_features_is_refused(read, features, cause):
    with pytest.raises(ValueError, match=cause):
        read(CLEAN, features)


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["10", "2", "-1"], [-1, 2, 10]),
        (["10.0", "2.0", "0.5"], [0.5, 2.0, 10.0]),
        (["10", "02", "01"], ["01", "02", "10"]),
        (["9007199254740993", "9007199254740992"], [2**53, 2**53 + 1]),
        (["None", "Mild", "TRUE"], ["Mild", "None", "TRUE"]),
        (["1E2", "100"], ["100", "1E2"]),
        (["caf\u00e9", "cafe\u0301", "$5 <b>"], ["$5 <b>", "café"]),
    ],
)
def test_labels_keep_their_meaning(read, labels, classes):
    assert np.unique(read(with_labels(*labels)).y).tolist() == classes


def test_options_settle_a_doubt(read):
    assert read(with_labels("EU", "NA"), missing=[]).y.tolist() == ["EU", "NA"]
    assert read(with_labels("EU", "NA"), missing="NA").dropped == (1,)
    assert read(CLEAN.replace("32", "-999"), missing=[-999]).dropped == (1, 3)
    assert read("kind;x\na;1,234\n", decimal=",").X.item() == 1.234
    assert read("kind;x\na;1,234\n", decimal=".").X.item() == 1234


def test_the_rest_of_the_file_can_show_that_a_mark_is_decimal(read):
    assert read("kind;x\na;1,234\nb;0,5\n").X.tolist() == [[1.234], [0.5]]
    assert read("kind,x\na,1.234\n").X.item() == 1.234


def test_only_the_columns_used_can_drop_a_row(read):
    data = read(CLEAN.replace("1.5", "long"), "mass")
    assert (data.X.shape, data.dropped, data.unused) == ((4, 1), (), ("length",))
    assert "not used: 'length'" in repr(data)


def test_the_encoding_is_never_guessed(read):
    with pytest.raises(ValueError, match="not utf-8 text.*encoding="):
        read(with_labels("frêne"), saved_as="cp1252")
    for encoding in ("cp1252", "utf-16"):
        assert read(with_labels("frêne"), saved_as=encoding, encoding=encoding).y.item() == "frêne"


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
def test_what_pandas_writes_comes_back_to_the_last_bit(read, options):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 4)) * [1e-200, 1, 1e4, 1e200]
    frame = pd.DataFrame(X, rng.permutation(30)).assign(kind=['a, "b"', "c;d", "e"] * 10)
    data = read(frame.to_csv(**options))
    assert np.array_equal(data.X, X)
    assert data.y.tolist() == frame.kind.tolist()


@pytest.mark.parametrize(
    "title", ["", "Table 11.5: trees\n\n", "Table 3\n", "# Trees\n# of 2 kinds\n"]
)
@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " ", "   "])
@pytest.mark.parametrize("label", [1, -3, "x1", np.int64(1)])
def test_a_table_with_no_header_keeps_every_row(read, label, separator, title):
    rows = ["1,1.5,30", "1,NA,31", "2,-2.25,4000", "2,0.125,32"]
    data = read(title + "\n".join(rows).replace(",", separator), label=label)
    assert data.X.tolist() == [[1.5, 30], [-2.25, 4000], [0.125, 32]]
    assert (data.y.tolist(), data.label, data.feature_names) == ([1, 2, 2], "x1", ("x2", "x3"))
    assert (data.lines - title.count("\n")).tolist() == [1, 3, 4]


@pytest.mark.parametrize("how", sorted(SAVED.keys() - {"empty columns", "notes", "dates"}))
def test_a_header_is_found_without_the_labels_name(read, how):
    data = read(SAVED[how], [-2, -1], label=-3)
    assert data.X.tolist() == [[1.5, 30], [-2.25, 4000], [0.125, 32]]
    assert [name.lower() for name in (data.label, *data.feature_names)] == LINES[0].split(",")


IRIS = pd.read_csv(dn.datasets.path("iris"))
BARE_IRIS = IRIS.to_csv(header=False, index=False)
SPECTRA = "kind,400,410\nash,1.5,2\nash,2.5,3\nelm,3.5,1\nelm,0.5,4\n"


@pytest.mark.parametrize(
    ("text", "label", "cause"),
    [
        (BARE_IRIS, 0, "no column 0.*position 1 to 5"),
        (BARE_IRIS, 6, "no column 6"),
        (BARE_IRIS, True, "no column True"),
        (BARE_IRIS, 4, "label=4 is the column 'x4', since positions are counted from 1"),
        (BARE_IRIS, 1, "label=1 is the column 'x1'.*35 different values"),
        (BARE_IRIS, "setosa", "no column 'setosa'.*Line 1 was taken for data"),
        (BARE_IRIS, "species", "no column 'species'.*'x1', 'x2'"),
        ("1,5.5\n1,6.5\n2,7.5\n", "1", "no column '1'"),
        ("".join(f"{i % 6},{'ab'[i % 2]},0.{i}\n" for i in range(20)), 1, "counted from 1"),
        (SPECTRA, 1, "Line 1 holds 'kind', .* so it could be a header"),
        ("a,1.5,x2\na,2.5,3\nb,3.5,4\n", 1, "Line 1 holds .*'x2', so it could be a header"),
        (IRIS.set_axis(range(5), axis=1).to_csv(index=False), 4, "could be a header"),
        ("1,2,3\n1,2.5,3\n2,3.5,4\n", 1, "could be a header"),
        ("a,1,2\na,3,4,5\nb,5,6,7\nb,7,8,9\n", 1, "ragged: line 1 has 3 cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_position_never_takes_a_row_or_a_column_by_mistake(read, text, label, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, label=label)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("header", ["", "Group|Test 1|Day\n"])
def test_a_space_inside_every_row_is_no_separator(read, header, separator):
    rows = [f"Site {i // 3}|{x}|Mon {i + 1} May" for i, x in enumerate([1.5, 2, 7, 3, "", 4])]
    data = read((header + "\n".join(rows)).replace("|", separator), label=1)
    assert data.X.ravel().tolist() == [1.5, 2, 7, 3, 4]
    assert data.y.tolist() == 3 * ["Site 0"] + 2 * ["Site 1"]


def test_a_tab_among_spaces_does_not_join_the_other_columns(read):
    data = read("1.5 -2.5\t1\n2.5 -1.5\t1\n0.5 -3.5\t2\n", label=-1)
    assert data.X.tolist() == [[1.5, -2.5], [2.5, -1.5], [0.5, -3.5]]


def test_a_double_tab_may_come_late(read):
    assert read("1.5\t2.5\ta\n" * 200 + "3.5\t\t4.5\tb\n", label=-1).X[-1].tolist() == [3.5, 4.5]


def test_a_class_may_have_the_name_of_its_column(read):
    data = read("ill,x,y\nill,1.5,\nill,2.5,3\nwell,0.5,4\n", label="ill")
    assert (data.y.tolist(), data.dropped) == (["ill", "well"], (0,))


def test_a_first_row_with_no_measurements_is_no_title(read):
    assert read("ash,,\nash,1.5,2\nelm,3,4\nelm,5,6\n", label=1).dropped == (0,)


def test_names_may_be_numbers(read):
    assert read(SPECTRA).feature_names == ("400", "410")
    assert read(SPECTRA, [410]).X.ravel().tolist() == [2, 3, 1, 4]
    assert read(SPECTRA, label=1, header=True).feature_names == ("400", "410")
    assert read(SPECTRA, label=1, header=False).X[0].tolist() == [400, 410]
    numbered = read(IRIS.set_axis(range(5), axis=1).to_csv(index=False), label=4, header=True)
    assert np.array_equal(numbered.X, IRIS.iloc[:, :4])
    with pytest.raises(ValueError, match="header must be True, False or None; got 0"):
        read(SPECTRA, header=0)


@pytest.mark.parametrize("label", ["tree kind", -1])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_header_cell_may_wrap(read, separator, label):
    text = '"length\n(cm)"|"mass\r\n(dry g)"|"tree\nkind"\n1.5|30|ash\n2.5|31|ash\n'
    data = read(text.replace("|", separator), label=label)
    assert (data.feature_names, data.label) == (("length (cm)", "mass (dry g)"), "tree kind")
    assert data.lines.tolist() == [5, 6]


def test_a_percentage_is_a_fraction(read):
    data = read("kind;share\na;32%\na;0\nb;-7,1 %\nb;NA\n")
    assert data.X.ravel().tolist() == [0.32, 0, -0.071]


def test_rows_of_unknown_class_are_not_given_the_class_above(read):
    assert read(with_labels("a", "a", "b", "b", "", "", "")).dropped == (4, 5, 6)
    assert read(with_labels("a", "", "", "b", ""), missing=[""]).dropped == (1, 2, 4)


def test_lines_are_those_that_an_editor_shows(read):
    data = read('Trees\n\nkind,x,note\na,1,"tall\nold"\n\n,,\na,,\nb,3,\n\n,4,\nb,5,\n')
    assert data.lines.tolist() == [4, 9, 12]
    assert data.gaps == (dn.datasets.Gap(8, "a", ("x",)), dn.datasets.Gap(11, None, ("kind",)))
    assert data.dropped == (1, 3)


def test_groups_are_no_feature(read):
    text = "tree,kind,x\n10,a,1.5\n10,a,\n2,a,2.5\n7,b,3.5\n7,b,4.5\n"
    data = read(text, groups="Tree")
    assert (data.feature_names, data.groups.tolist()) == (("x",), [10, 2, 7, 7])
    assert (data.unused, data.reasons) == (("tree",), ("names the groups",))
    with pytest.raises(ValueError, match="not the label or the groups"):
        read(text, ["tree", "x"], groups=1)
    with pytest.raises(ValueError, match="Line 4 has nothing in column 'tree'"):
        read(text.replace("2,a", ",a"), groups="tree")


def test_a_slip_far_down_a_long_file_is_found(read):
    # pandas reads a long file in stretches, and gives each its own types.
    rows = "a;1,5;2\nb;2,5;3\n" * 150_000
    data = read("kind;x;y\n" + rows + "b;−3,5;1 000\n")
    assert data.X[[0, -1]].tolist() == [[1.5, 2], [-3.5, 1000]]
    with pytest.raises(ValueError, match="Line 300002, column 'x' holds '3.5', but the decimal"):
        read("kind;x;y\n" + rows + "b;3.5;1\n")


def test_a_compressed_file_is_read(tmp_path):
    (tmp_path / "trees.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    assert dn.datasets.read_csv(tmp_path / "trees.csv.gz", "kind").X[:, 1].sum() == 4062


def test_a_workbook_is_read_with_the_rows_of_its_sheet(tmp_path):
    file = tmp_path / "iris.xlsx"
    with pd.ExcelWriter(file) as book:
        pd.DataFrame(["About these flowers"]).to_excel(
            book, sheet_name="Notes", header=False, index=False
        )
        # An index of two levels is written with each species in one tall, merged cell.
        table = IRIS.rename(columns={"sepal_width": "sepal\nwidth"}).rename_axis("Id")
        table = table.set_index("species", append=True).swaplevel()
        table.to_excel(book, sheet_name="Flowers", startrow=2, startcol=1)
    data = dn.datasets.read_csv(file, "species")
    assert np.array_equal(data.X, IRIS.iloc[:, :4])
    assert data.y.tolist() == IRIS.species.tolist()
    assert data.lines.tolist() == list(range(4, 154))
    assert (data.feature_names[1], data.unused) == ("sepal width", ("Id",))


def test_a_doubtful_workbook_is_refused(tmp_path):
    file = tmp_path / "iris.xlsx"
    with pd.ExcelWriter(file) as book:
        IRIS[:100].to_excel(book, sheet_name="May", header=False, index=False)
        IRIS[100:].to_excel(book, sheet_name="June", header=False, index=False)
    assert len(dn.datasets.read_csv(file, -1, sheet="June").y) == 50
    for sheet, cause in [(None, "any of the sheets 'May', 'June'"), ("July", "no sheet 'July'")]:
        with pytest.raises(ValueError, match=cause):
            dn.datasets.read_csv(file, -1, sheet=sheet)
    file.write_bytes(file.read_bytes()[:500])
    with pytest.raises(ValueError, match="cannot be opened as a workbook"):
        dn.datasets.read_csv(file, -1)
    file.write_text(CLEAN)
    with pytest.raises(ValueError, match=r"If it is text, name it \.csv"):
        dn.datasets.read_csv(file, "kind")


def test_pandas_is_not_imported_until_a_file_is_read():
    code = "import sys, discnotes; discnotes.datasets.load('iris'); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
