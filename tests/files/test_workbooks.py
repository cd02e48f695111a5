import datetime
import io
import random
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.utils.datetime import WINDOWS_EPOCH
from openpyxl.worksheet.table import Table

from pylid.files import FileError
from pylid.files.table_writers import table_writer
from pylid.files.xlsx.number_formats import shown
from tests.files.samples import (
    ENGLISH,
    SURVEY,
    csv_rows,
    fixture,
    json_rows,
    opened,
    opened_fixture,
    saved,
    workbook,
    written,
    zipped,
)


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def loaded(data, **how):
    return openpyxl.load_workbook(io.BytesIO(data), **how)


def labelled_sheet(book):
    return loaded(written(opened(saved(book), "a.xlsx"), "xlsx")).active


@pytest.mark.parametrize("name", ["survey.xlsx", "formats.xlsx", "empty_formula.xlsx"])
def test_a_workbook_comes_back_with_only_columns_added(name):
    before, after = fixture(name), written(opened_fixture(name), "xlsx")
    assert parts(before).keys() == parts(after).keys()
    changed = [part for part, data in parts(before).items() if data != parts(after)[part]]
    assert changed == ["xl/worksheets/sheet1.xml"]
    for results in (False, True):  # formulas, then their saved results
        old, new = (loaded(data, data_only=results).active for data in (before, after))
        for cell in (cell for row in old for cell in row):
            assert (cell.value, cell._style) == (
                new[cell.coordinate].value,
                new[cell.coordinate]._style,
            )
        assert new.max_column == old.max_column + 2
        assert new.merged_cells.ranges == old.merged_cells.ranges
        assert all(
            new.column_dimensions[k].width == d.width for k, d in old.column_dimensions.items()
        )


def test_results_stand_beside_their_rows_under_a_header_of_the_same_style():
    sheet = loaded(written(opened_fixture("survey.xlsx"), "xlsx"), read_only=True).active
    rows = list(sheet.iter_rows(max_row=6))
    assert [row[9].value for row in rows] == [None, "language", "en", "de", "fr", "und"]
    assert rows[1][9].font == rows[1][8].font
    assert 0.5 < rows[2][10].value <= 1


def test_a_chart_survives_and_a_table_takes_in_the_results():
    book = loaded(workbook(Data=SURVEY))
    chart = BarChart()
    chart.add_data(Reference(book.active, 3, 1, 3, 4))
    book.active.add_chart(chart, "H2")
    book.active.add_table(Table(displayName="Answers", ref="A1:C4"))
    sheet = labelled_sheet(book)
    table = sheet.tables["Answers"]
    assert (table.ref, table.autoFilter.ref) == ("A1:E4", "A1:E4")
    assert table.column_names == [cell.value for cell in sheet[1]]
    assert len(sheet._charts) == 1


def test_results_replace_empty_cells_but_nothing_that_is_written():
    book = loaded(workbook(Data=SURVEY))
    book.active.auto_filter.ref = "A1:C4"
    for place in ("D2", "E2", "F2", "G3"):
        book.active[place].font = Font(italic=True)
    sheet = labelled_sheet(book)
    assert [cell.value for cell in sheet["D"]] == ["language", "de", "en", "fr"]
    assert (sheet["F2"].font.italic, sheet.auto_filter.ref) == (True, "A1:E4")
    book.active["E900"] = "a remark"
    sheet = labelled_sheet(book)
    assert (sheet["E900"].value, sheet["F2"].value) == ("a remark", "de")


def test_a_workbook_with_macros_becomes_a_plain_one_and_says_so():
    members = parts(workbook(Data=SURVEY)) | {"xl/vbaProject.bin": b"code"}
    members["[Content_Types].xml"] = members["[Content_Types].xml"].replace(
        b"vnd.openxmlformats-officedocument.spreadsheetml.sheet.main",
        b"vnd.ms-excel.sheet.macroEnabled.main",
    )
    source = opened(zipped(members), "a.xlsm")
    result = parts(written(source, "xlsx"))
    assert "xl/vbaProject.bin" not in result
    assert b"macroEnabled" not in result["[Content_Types].xml"]
    assert "macros are left out" in source.notes[-1].message


def test_some_of_the_rows_make_a_new_sheet_with_their_formats():
    source, stream = opened_fixture("survey.xlsx"), io.BytesIO()
    with table_writer(stream, "xlsx", source, {"language": str}, filtered=True) as write:
        write(list(source)[1], ["de"])
    _, row = loaded(stream.getvalue()).active
    assert (row[6].value, row[6].number_format, row[9].value) == (1068, "00000", "de")


def test_csv_from_a_workbook_has_what_the_cells_show():
    rows = csv_rows(written(opened_fixture("formats.xlsx"), "csv"))
    assert rows[1][:8] == [
        *("002", "01067", "25.6%", "1,234.50 €"),
        *("05.03.2024", "2024-03-05 14:30:00", "9:05:00", "26:05:00"),
    ]
    assert rows[1][8:13] == ["TRUE", "4", "", "#DIV/0!", "4111111111111110"]
    assert rows[5][13] == "file_x0041_name and a\rb"
    for name, day in (("ja_date.xlsx", "2024-03-05"), ("number_in_date_cell.xlsx", "20240305")):
        assert csv_rows(written(opened_fixture(name), "csv"))[1][0] == day


def test_json_from_a_workbook_has_values_and_whole_postcodes():
    row = json_rows(written(opened_fixture("formats.xlsx"), "jsonl"))[0]
    assert [row[key] for key in ("zip", "pct", "date")] == ["01067", 0.256, "2024-03-05"]


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (1234.5678, "0.00", "1234.5678"),
        (0.1 + 0.2, "0.00", "0.30"),
        (-5, "#,##0.00_);[Red]\\(#,##0.00\\)", "(5.00)"),
        (-5, "0;[Red]0", "-5"),
        (-1234, '"$"#,##0', "-$1,234"),
        (5551234567, "\\(###\\)\\ ###\\-####", "(555) 123-4567"),
        (1234567, '0.0,,"M"', "1234567"),
        (1234567, "0.00E+00", "1234567"),
        (7, "@", "7"),
        (7, ";;;", "7"),
        (45356, 'yyyy"年"m"月"d"日"', "2024年3月5日"),
        (45356, "yyyy年mm月dd日;@", "2024年03月05日"),
        (45356, '[$-411]ggge"年"m"月"d"日"', "2024-03-05"),
        (45356, "mmm-yy", "2024-03-05"),
        (45356, "mm/yyyy", "2024-03-05"),
        (45356.75, "m/d/yy h:mm AM/PM", "3/5/24 6:00 PM"),
        (45356.75, "dd/mm/yyyy", "05/03/2024 18:00:00"),
        (45356.75 + 7 / 86400, "dd/mm/yyyy hh:mm", "05/03/2024 18:00:07"),
        (45356.75, "hh:mm", "2024-03-05 18:00:00"),
        (0.75, "hh:mm", "18:00"),
        (-1, "yyyy-mm-dd", "-1"),
    ],
)
def test_a_format_is_followed_but_hides_nothing(number, code, text):
    assert str(shown(number, code, 164, WINDOWS_EPOCH)) == text


def test_a_formula_whose_result_is_empty_is_empty():
    rows = csv_rows(written(opened_fixture("empty_formula.xlsx"), "csv"))
    assert [row[3] for row in rows[1:]] == ["de", "und", "fr"]
    assert rows[2][2] == ""


def test_a_strict_workbook_is_read_and_comes_back():
    result = opened(written(opened_fixture("strict.xlsx"), "xlsx"), "a.xlsx")
    assert [record.cells[-2] for record in result] == ["de", "und", "fr"]


def test_more_columns_than_a_sheet_holds_are_refused():
    names = ["text", *(f"c{number}" for number in range(16_382))]
    wide = opened(f"{','.join(names)}\n{ENGLISH}{',1' * 16_382}", "a.csv")
    with pytest.raises(FileError, match="16,384 columns at most"):
        written(wide, "xlsx")
    book = loaded(workbook(Data=SURVEY))
    book.active["XFD2"] = 1
    with pytest.raises(FileError, match="16,384 columns at most"):
        labelled_sheet(book)


@pytest.mark.parametrize("seed", range(10))
def test_every_generated_cell_comes_back(seed):
    rng = random.Random(seed)
    values = [None, 7, -0.25, True, "007", " a\n b ", "<&>", "😀", datetime.datetime(2020, 1, 2, 3)]
    rows = [[number, ENGLISH, *rng.choices(values, k=3)] for number in range(rng.randint(1, 30))]
    table = [*[["A title"], []][: rng.randint(0, 2)], ["id", "text", "a", "b", "c"], *rows]
    sheet = labelled_sheet(loaded(workbook(Data=table, Other=SURVEY[:1])))
    assert [list(row[:5]) for row in sheet.values] == [(row + [None] * 5)[:5] for row in table]
    assert [cell.value for cell in sheet["F"]][-len(rows) - 1 :] == ["language"] + ["en"] * len(
        rows
    )
