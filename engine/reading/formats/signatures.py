"""Tells a file's format from its first bytes, since extensions are often wrong."""

import re
import zipfile
from pathlib import Path

from engine.notes import FourfoldError
from engine.reading.limits import check_size

TEXT = "Text"
EXCEL = "Excel workbook"
OPEN_DOCUMENT = "OpenDocument spreadsheet"
SPSS = "SPSS file"
SPSS_PORTABLE = "SPSS portable file"
STATA = "Stata file"
SAS = "SAS data set"
SAS_TRANSPORT = "SAS transport file"
PARQUET = "Parquet file"
MARKUP = "Web page or XML"
TEXTS = (TEXT, MARKUP)
WORKBOOKS = (EXCEL, OPEN_DOCUMENT)

_SIGNATURES = (
    (rb"\xd0\xcf\x11\xe0", EXCEL),
    (rb"\$FL[23]", SPSS),
    (rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00", STATA),
    (rb"\x00{12}\xc2\xea\x81\x60", SAS),
    (rb"HEADER RECORD\*{7}LIB", SAS_TRANSPORT),
    (rb"PAR1\x15", PARQUET),
    (rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta|style|head|body|div)\b", MARKUP),
)
_OTHER_THINGS = (
    (rb"%PDF-", "a PDF document"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*", "a picture"),
    (rb"\{\\rtf", "a word processor's document"),
    (rb"SQLite format 3", "a database"),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a", "a compressed file"),
    (rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])', "JSON"),
)


def format_of(path: Path) -> str:
    size = path.stat().st_size
    check_size(path.name, size)
    if not size:
        raise FourfoldError(f"{path.name} is empty.")
    with path.open("rb") as file:
        start = file.read(512)
    if start.startswith(b"PK\x03\x04"):
        return _zipped_format(path)
    if start[8:17] == b"ENCRYPTED":
        raise protected(path.name)
    for signature, name in _SIGNATURES:
        if re.match(signature, start):
            # A transport file states no row count, but is made of records of 80 bytes.
            if name == SAS_TRANSPORT and size % 80:
                raise damaged(path.name, name)
            return name
    for signature, thing in _OTHER_THINGS:
        if re.match(signature, start):
            raise not_a_table(path.name, thing)
    return SPSS_PORTABLE if b"SPSS PORT FILE" in start else TEXT


def damaged(name: str, file_format: str) -> FourfoldError:
    article = "an" if file_format.startswith(("E", "O", "SP")) else "a"
    return FourfoldError(
        f"{name} cannot be read as {article} {file_format}. It may be damaged or cut short. "
        "Save or copy it again."
    )


def protected(name: str) -> FourfoldError:
    return FourfoldError(f"{name} is protected by a password. Save a copy without one, and open that.")


def not_a_table(name: str, thing: str) -> FourfoldError:
    advice = "Unpack it first." if "compressed" in thing else "Save the table as an Excel or CSV file."
    return FourfoldError(f"{name} is {thing}, not a table that Fourfold reads. {advice}")


def _zipped_format(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except zipfile.BadZipFile:
        raise damaged(path.name, OPEN_DOCUMENT if path.suffix == ".ods" else EXCEL) from None
    check_size(path.name, sum(member.file_size for member in members))
    names = {member.filename.replace("\\", "/").lower() for member in members}
    if any(name.startswith("xl/") for name in names):
        return EXCEL
    if "content.xml" in names:
        return OPEN_DOCUMENT
    raise not_a_table(path.name, "a Word document" if "word/document.xml" in names else "a compressed file")
