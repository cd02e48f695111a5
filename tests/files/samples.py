"""Small model-written files, and the steps that tests take with them."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pypdf
from pypdf.generic import DecodedStreamObject, NameObject, read_object

import pylid
from pylid.files import ReadOptions, identify_records, open_source, tag_records, write_results

GERMAN = "Das Essen war köstlich, vielen Dank für den schönen Abend"
ENGLISH = "The food was lovely and the staff were very kind"
FRENCH = "Le repas était délicieux et le service très agréable"
TEXTS = [GERMAN, ENGLISH, FRENCH]
SURVEY = [["id", "comment", "score"], [1, GERMAN, 5], [2, ENGLISH, -5], [3, FRENCH, 3.5]]
SURVEY_CSV = f'id,comment,score\n1,"{GERMAN}",5\n2,{ENGLISH},-5\n3,{FRENCH},3.5\n'
CHAT = (
    "31/12/2020, 22:01 - Messages and calls are end-to-end encrypted. Tap to learn more.\n"
    f"31/12/2020, 22:02 - Alice Example: {GERMAN}\n"
    "31/12/2020, 22:03 - Bob: <Media omitted>\n"
    f"31/12/2020, 22:04 - Bob: {ENGLISH}\nthank you Alice\n"
)


class Pipe(io.BytesIO):
    def seekable(self):
        return False

    def seek(self, *position):
        raise io.UnsupportedOperation


def opened(content, name, **options):
    data = content.encode() if isinstance(content, str) else content
    return open_source(io.BytesIO(data), ReadOptions(**options), name)


def fixture(name):
    return (Path(__file__).parent / "fixtures" / name).read_bytes()


def opened_fixture(name, **options):
    return opened(fixture(name), name, **options)


def texts(content, name, **options):
    return [record.text for record in opened(content, name, **options)]


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def document(body, styles=""):
    namespaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )
    xml = f"<w:document {namespaces}><w:body>{body}</w:body></w:document>"
    return zipped(
        {"word/document.xml": xml, "word/styles.xml": f"<w:styles {namespaces}>{styles}</w:styles>"}
    )


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def labelled(source, tagged=False):
    label = tag_records if tagged else identify_records
    return [item for batch in label(source, pylid.Identifier()) for item in batch]


def written(source, format, tagged=False, results=None):
    stream = io.BytesIO()
    write_results(stream, format, source, results or labelled(source, tagged), tagged)
    return stream.getvalue()


def csv_rows(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def sheet_of(data):
    return openpyxl.load_workbook(io.BytesIO(data)).active


def json_rows(data):
    return [json.loads(line) for line in data.decode().splitlines()]


def pdf(*pages, password=None, font="/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"):
    """A page for each text."""
    writer = pypdf.PdfWriter()
    resources = f"<</Font<</F<<{font}>>>>>>".encode()
    for text in pages:
        page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        page[NameObject("/Resources")] = read_object(io.BytesIO(resources), writer)
        content.set_data(f"BT /F 12 Tf 50 700 Td ({text}) Tj ET".encode("cp1252"))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner")
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()
