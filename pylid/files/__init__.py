"""Users' files in, labelled records out. The command line and the page share this code."""

from pylid.atomic import atomic_write
from pylid.errors import FileError
from pylid.files.compression import compressing
from pylid.files.kinds import SUFFIXES
from pylid.files.labelled import Labelled
from pylid.files.labelling import identify_records, retagged, tag_records
from pylid.files.opening import open_documents, open_files, open_source, read_lines
from pylid.files.plain import from_texts
from pylid.files.source import ANNOTATED_KINDS, ReadOptions, Record, Source
from pylid.files.summary import Summary
from pylid.files.writers import FORMATS, write_results

__all__ = [
    "ANNOTATED_KINDS",
    "FORMATS",
    "SUFFIXES",
    "FileError",
    "Labelled",
    "ReadOptions",
    "Record",
    "Source",
    "Summary",
    "atomic_write",
    "compressing",
    "from_texts",
    "identify_records",
    "open_documents",
    "open_files",
    "open_source",
    "read_lines",
    "retagged",
    "tag_records",
    "write_results",
]
