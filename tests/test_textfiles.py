import codecs
import unicodedata

import pytest

from cs42lib import InputError, InputWarning, textfiles
from cs42lib.textfiles import read_text

TEXT = "The café’s “naïve” cat naps.\nDogs run!\n"


@pytest.fixture
def saved(tmp_path):
    def save(data, name="my essay.txt"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(e) for e in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
        TEXT.encode("utf-32"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace("cat", "c\0at").encode(),
    ],
    ids=range(11),
)
def test_files_as_people_save_them(saved, data):
    assert read_text(saved(data)) == TEXT


def test_a_guessed_encoding_is_reported(saved):
    with pytest.warns(InputWarning, match="cp1252"):
        assert read_text(saved(TEXT.encode("cp1252"))) == TEXT


def test_one_damaged_byte_does_not_spoil_the_rest(saved):
    with pytest.warns(InputWarning, match="read as utf-8"):
        assert read_text(saved(TEXT.encode() * 2 + b"\xe9")) == TEXT * 2 + "\ufffd"


def test_other_scripts_are_detected_or_can_be_named(saved):
    text = "Кошка спит на окне весь день. Собака бегает по двору и громко лает на прохожих.\n" * 5
    path = saved(text.encode("cp1251"))
    with pytest.warns(InputWarning, match="cp1251"):
        assert read_text(path) == text
    assert read_text(path, "cp1251") == text


def test_names_as_a_terminal_gives_them(saved, monkeypatch):
    path = saved(TEXT.encode())
    monkeypatch.chdir(path.parent)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(path.parent))
    for name in [f"'{path}'", f'"{path}"', r"my\ essay.txt", "~/my essay.txt"]:
        assert read_text(name) == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7 words", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"PK\x03\x04", "Word document"),
        (b"\x7fELF\x02\x01\x00\x00\x00\x00", "binary data"),
    ],
)
def test_what_is_not_text_is_named(saved, data, cause):
    with pytest.raises(InputError, match=cause):
        read_text(saved(data))


def test_other_refusals(saved, tmp_path, monkeypatch):
    path = saved(TEXT.encode())
    for arguments, cause in [
        ((tmp_path,), "is a folder"),
        ((tmp_path / "nope",), "no file named"),
        (("a\0" + "b" * 5000,), "no file named"),
        ((path, "klingon"), "not a text encoding"),
        ((path, "ascii"), "not plain text in ascii"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_text(*arguments)
    monkeypatch.setattr(textfiles, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        read_text(path)
