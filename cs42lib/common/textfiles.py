"""The one reader of users' text files, however they were saved."""

import io
import logging
import os
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from cs42lib.common import markup
from cs42lib.common.errors import InputError, InputWarning, quoted

FilePath = str | os.PathLike[str]
Join = Callable[[Iterator[markup.Block]], str]

MAX_BYTES = 100 * 2**20
MAX_MARKUP = 20 * 2**20  # characters of HTML or Markdown, which take far longer to read
ADVICE = "Or name its encoding (encoding= in Python, --encoding in a command)."
UNICODE = re.compile("ascii|utf-(8|16|32)")
NOT_TEXT = {  # how other kinds of file begin
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF89a": "a picture",
    b"GIF87a": "a picture",
    b"II*\0": "a picture",
    b"MM\0*": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"{\\rtf": "a rich text document",
}
ZIPPED = {  # what the table of contents of other zip files mentions
    b"opendocument": "an OpenDocument (LibreOffice) file",
    b"epub+zip": "an EPUB book",
    b"xl/workbook": "an Excel workbook",
    b"ppt/presentation": "a PowerPoint presentation",
    b"purl.oclc.org/ooxml": "a Word document in the Strict Open XML format",
    b"template.main": "a Word template",
    b"macroEnabled": "a Word document with macros",
    b"wordprocessingml": "a damaged Word document",
    b".iwa": "an Apple Pages, Numbers or Keynote file",
}
NOT_PROSE = {  # kinds of text that we don't read: their suffixes, and how they begin
    "a subtitle file": (
        ".srt .vtt .sbv .ass .ssa .sub .ttml",
        r"WEBVTT|\[Script Info]|(\d+\s+)?[\d:]+[,.]\d+( --> |,)\d+:\d\d",
    ),
    "a LaTeX file": (".tex .ltx .latex", r"(%.*\n\s*)*\\(documentclass|begin\{|\w*section\{)"),
    "a Jupyter notebook": (".ipynb", r'\{\s*"(cells|nbformat)":'),
    "an OpenDocument (LibreOffice) file": (".fodt", r"<\?xml[^>]*>\s*<office:"),
    "a web archive or an email": (".mht .mhtml .eml", "MIME-Version:|From: <Saved by"),
    "an XML file": (".xml", r"<\?xml"),
}
HTML = re.compile(r"(?is)(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*+<(!doctype html|html|head|body)\b")
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")
STRAY_MARKUP = re.compile(  # of HTML, LaTeX, Markdown, wikis, templates, reST, Org and JSON
    r"(?m)</\w+>|<br ?/?>|<!--|&\w+;|\\[a-z]+\{|\$\$|^#{1,6} \w+|\*\*\w+|\]\(\S+\)|\[[\[^!]\w+"
    r"|%%|==\w+==|\[@\w+|\$\\[a-z]+|^\\[a-z]{3,}$|\A% \w+"
    r'|\A---\n\w+:|\{[{%#]|^:::|^\.\. \w+::|^#\+\w+|^=+( \w+|=$)|"\w+": ["\[{]'
)
CONTROL_CHARACTERS = re.compile("[\x01-\x08\x0e-\x19]")
# NUL, DOS's file end, the soft hyphen, zero-width spaces, and a terminal's colours
INVISIBLE = re.compile(r"[\x00\x1a\xad\u200b\u2060\ufeff]|\x1b\[[\d;]*m")
NO_BREAK_SPACE = re.compile("[\xa0\u2007\u202f]")
GUTENBERG_START = re.compile(r"(?m)^\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*+")
GUTENBERG_END = re.compile(
    r"(?m)^(?:\*\*\* ?END OF TH(?:E|IS)|End of(?: [Tt]he| this)?) (?i:Project Gutenberg)"
)
GUTENBERG_CREDITS = re.compile(  # the paragraphs that may come before a book's title
    r"(?:\s*(?:Produced by|E-?text prepared by|(?:The )?Project Gutenberg|\*\*\*$)"
    r".*(?:\n.+){0,5}\n\n)*",
    re.MULTILINE,
)

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # our own note says as much


class NotText(InputError):
    """The file is of a kind that we don't read."""

    cause: str  # the message without its advice


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """The text of a plain, Markdown, HTML or Word file, with plain line ends and composed accents.

    Warns if the encoding had to be guessed, or if Project Gutenberg's header and licence are
    left out. Raises InputError if there is no text to read.
    """
    return text_of(read_bytes(path), os.fspath(path), encoding)


def text_of(
    data: bytes, name: str, encoding: str | None = None, *, max_unpacked: int = MAX_BYTES
) -> str:
    """As read_text, for the bytes of an uploaded file."""
    text = _without_gutenberg(_read(data, name, encoding, markup.as_prose, max_unpacked), name)
    if stray := STRAY_MARKUP.search(text, 0, MAX_MARKUP):
        note = f"{name} seems to hold markup, such as {quoted(stray[0])}, which counts as words."
        plain = not name.lower().endswith((*MARKDOWN_SUFFIXES, ".html", ".htm", ".docx"))
        way_out = ", unless the file is Markdown or HTML and can be named .md or .html"
        warnings.warn(f"{note} Take it out{way_out if plain else ''}.", InputWarning, stacklevel=3)
    return text


def rows_of(data: bytes, name: str, encoding: str | None = None) -> str:
    """As text_of, for a list or a table. Its entries get no full stops."""
    return _read(data, name, encoding, markup.as_rows, MAX_BYTES)


def _read(data: bytes, name: str, encoding: str | None, join: Join, max_unpacked: int) -> str:
    check_encoding(encoding)
    if data.startswith(b"PK\x03\x04"):
        text = _word_text(data, name, join, max_unpacked)
    else:
        text = _unmarked(decode(data, name, encoding).replace("\0", ""), name, join)
    text = NO_BREAK_SPACE.sub(" ", INVISIBLE.sub("", text))
    if not text or text.isspace():
        raise InputError(f"{name} is empty. Choose a file with some words in it.")
    return unicodedata.normalize("NFC", text)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text that a file's bytes spell, with plain line ends and nothing else changed.

    Warns if the encoding isn't Unicode. Raises InputError for a PDF, a picture and the like.
    """
    from bs4 import UnicodeDammit

    check_encoding(encoding)
    _refuse_other_kinds(data, name)
    guess = None
    if encoding:
        try:
            text = data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError:
            problem = f"{name} is not plain text in {encoding}. Save it as UTF-8."
            raise InputError(problem, advice=ADVICE) from None
    else:
        found = UnicodeDammit(data)
        text, used = found.unicode_markup or "", found.original_encoding or ""
        if found.contains_replacement_characters or not UNICODE.match(used):
            guess = used
    if CONTROL_CHARACTERS.search(text) or "\0\0" in text:
        raise _not_text(name, "binary data")
    if text and guess:
        note = f"{name} is not clean UTF-8. It was read as {guess}. Looks wrong? Save it as UTF-8."
        warnings.warn(InputWarning(note, advice=ADVICE), stacklevel=5)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_encoding(encoding: str | None) -> None:
    """Raise InputError if an encoding is named that Python doesn't have."""
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, TypeError):
        raise InputError(f"{encoding!r} is not a text encoding. Try utf-8 or cp1252.") from None


def _locate(name: str) -> Path:
    """The file meant by a name that may have a ~, or a terminal's quotes or backslashes."""
    spellings = [name, name.strip("'\""), re.sub(r"\\(.)", r"\1", name)]
    for spelling in spellings:
        # os.path, unlike Path, answers for names that the system refuses.
        if os.path.exists(path := os.path.expanduser(spelling)):  # noqa: PTH110, PTH111
            return Path(path)
    raise InputError(f"There is no file named {name!r}. Check its spelling and its folder.")


def read_bytes(path: FilePath) -> bytes:
    """The bytes of a user's file. Raises InputError if it is missing, unreadable or too large."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A file's name must be a string or a Path, not {quoted(path)}.")
    path = _locate(name := os.fspath(path))
    if path.is_dir():
        raise InputError(f"{name} is a folder. Name a text file inside it.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{name} can't be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_BYTES // 2**20} MB. Use a part of it.")
    return data


def _refuse_other_kinds(data: bytes, name: str) -> None:
    kinds = [kind for start, kind in NOT_TEXT.items() if data.startswith(start)]
    if data[8:12] in (b"WEBP", b"heic", b"avif") and b"\0" in data[:8]:
        kinds.append("a picture")
    if kinds:
        raise _not_text(name, kinds[0])


def _not_text(name: str, kind: str) -> NotText:
    error = NotText(f"{name} is {kind}. Save its words as plain text (.txt) first.")
    error.cause = f"{name} is {kind}."
    return error


def _word_text(data: bytes, name: str, join: Join, max_unpacked: int) -> str:
    """The text of a .docx file. Any other zip file is named for what it is."""
    kind = "a zip archive or a Word document that is cut short"
    # zipfile, zlib, lxml and python-docx each have their own errors for a bad file.
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:
        contents = " ".join(archive.namelist()).encode()
        for part in {"mimetype", "_rels/.rels", "[Content_Types].xml"} & {*archive.namelist()}:
            contents += archive.open(part).read(2**16)
        if sum(part.file_size for part in archive.infolist()) > max_unpacked:
            kind = f"over the limit of {max_unpacked / 2**20:g} MB once unpacked"
        else:
            kind = next((ZIPPED[sign] for sign in ZIPPED if sign in contents), "a zip archive")
            return join(markup.word_blocks(data))
    raise _not_text(name, kind)


def _unmarked(text: str, name: str, join: Join) -> str:
    """The words of HTML or Markdown. Plain text stays as it is, and other formats are named."""
    suffix, start = Path(name.strip("'\"")).suffix.lower(), text[:4096].lstrip()
    is_html = suffix in (".html", ".htm", ".xhtml") or HTML.match(start)
    if is_html or suffix in MARKDOWN_SUFFIXES:
        if len(text) > MAX_MARKUP:
            raise _not_text(name, f"over the limit of {MAX_MARKUP // 2**20} MB for its format")
        return join(markup.html_blocks(text) if is_html else markup.markdown_blocks(text))
    for kind, (suffixes, beginning) in NOT_PROSE.items():
        if suffix in suffixes.split() or re.match(beginning, start):
            raise _not_text(name, kind)
    return text


def _without_gutenberg(text: str, name: str) -> str:
    """Just the book or books, if the text is from Project Gutenberg."""
    if "PROJECT GUTENBERG" not in text or not (parts := GUTENBERG_START.split(text)[1:]):
        return text
    books = [GUTENBERG_END.split(part, maxsplit=1)[0] for part in parts]
    note = f"Project Gutenberg's header and licence are left out of {name}."
    warnings.warn(note, InputWarning, stacklevel=4)
    return "\n\n".join(GUTENBERG_CREDITS.sub("", book, count=1).strip() for book in books) + "\n"
