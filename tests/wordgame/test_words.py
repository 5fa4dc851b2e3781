import io

import pytest
from docx import Document

from cs42lib import InputError, InputWarning
from cs42lib.wordgame import load_words
from cs42lib.wordgame.words import words_in


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "HIM\r\n\r\nCam\r\nhim\r\n",
        "him cam",
        '"him","cam"',
        "him;cam;",
        "1. him\n2. cam",
        "- him\n- cam",
        '["him", "cam"]',
        "['him', 'cam',]",
        "him,,\ncam,,",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lists_as_people_have_them(text, encoding, tmp_path):
    (tmp_path / "words").write_bytes(text.encode(encoding))
    assert load_words(tmp_path / "words") == ["him", "cam"]


def test_unplayable_entries_are_counted_and_a_list_of_them_is_refused(tmp_path):
    path = tmp_path / "words"
    path.write_text("him it's кот", encoding="utf-8")
    with pytest.warns(InputWarning, match="Left out 2 of 3"):
        assert load_words(path) == ["him"]
    path.write_text("1 2 3")
    with pytest.raises(InputError, match="no playable word"):
        load_words(path)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("CAT a pet [n -S]\nOAR a pole for rowing, as in Peru [n -S]\nPER for each", "headword"),
        ("cat a small pet\noar a pole\nper for each", "headword"),
        ("Farm Things\ncat - pet\noar: pole\nice cream - food\nper (each)", "'ice cream'"),
        ("word,pos\ncat,noun\noar,n\nper,prep", "'word pos'"),
        ("cat,noun\noar,n\nper,prep", "headword"),
        ("cat,thing\noar,thing\nper,link", "headword"),
        ("cat\tchat\noar\trame\nper\tpar", "headword"),
        ("English;French\ncat;chat\noar;rame\nper;par", "header"),
        ("Class 5,,\n,,\npos,Word,n\nn,cat,9\nn,oar,8\nn,,7\nprep,per,7", "2 title"),
        ('term,clue\nCat,"a pet,\nsmall"\nOar,"a pole"\nPer,each', "header"),
        ("```csv\nword,pos\ncat,n\noar,n\nper,prep\n```", "3 title"),
        ("item,uses\ncat,90\noar,8\nper,7", "header"),
        ("word count\ncat 90\noar 8\nper 7", "header"),
        ("1111\tcat\n1112\toar\n1113\tper", "headword"),
        ("Year Five Spelling List\ncat\noar\nper", "'Year Five Spelling List'"),
        ("my spelling list\nBy Pat Example\nCAT\nOAR\nPER", "2 title"),
        ("Things\n\ncat\noar\nper", "'Things'"),
        ("word\ncat\noar\nper", "header"),
        ("# from the book\nNouns:\ncat\noar\nWeek 2\n// rare\nper", "4 title"),
        ("cat (a pet)\noar\nper", "remark"),
        ("3\ncat/SM po:noun\noar/12,34\nper", "flags"),
        ("Week 1: cat, oar\nWeek 12: per", "every word"),
        ("cat oar\nper", "every word"),
        ("cat 1. a pet 2. a fan 3. a whip\noar a pole\nper for each", "headword"),
        ('{"cat": ["noun"], "oar": ["noun", "verb"], "per": ["prep"]}', "keys"),
        ('[["cat", 3], ["oar", 2], ["per", 1]]', "headword"),
        ('{"name": "Mine", "words": ["cat", "oar", "per"]}', "lists in it"),
        ('{"cat": ["a pet"], "oar": ["a pole"], "per": 1}', "keys"),
        ('[{"n": 1, "word": "cat"}, {"word": "oar"}, {"word": "per"}]', "'word' of each"),
        ("the cat - le chat\nan oar - une rame\nper - par", "headword"),
        ("Week,Spelling Word\nOne,cat\nOne,oar\nTwo,per", "header"),
        ("Pets and things\n1.\tcat\t3.\toar\n2.\tper", "title"),
        ("cat\noar, per", "every word"),
        ("Çàt\nOAR\npèr\nper", "'çàt' plays as 'cat'"),
    ],
)
def test_a_list_gives_only_its_words_and_says_so(text, note):
    with pytest.warns(InputWarning, match=note):
        assert words_in(text.encode(), "list.txt") == ["cat", "oar", "per"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "text",
    [
        "word\nwork\nworld",
        "the of and a\nin is you that\nit he was for",
        "cat, dog, eel\nfox, gnu, hen",
    ],
)
def test_what_only_looks_like_a_header_or_a_table_is_kept(text):
    assert words_in(text.encode(), "list.txt") == text.replace(",", "").split()


@pytest.mark.filterwarnings("ignore")
def test_letters_that_have_no_accent_to_drop():
    assert words_in("Straße cœur søn łoś".encode(), "list") == ["strasse", "coeur", "son", "los"]


@pytest.mark.filterwarnings("ignore")
def test_lists_and_tables_in_markdown_and_word():
    document, data = Document(), io.BytesIO()
    document.add_heading("Pets")
    for row, word in zip(document.add_table(3, 2).rows, ["Word", "cat", "eel"], strict=True):
        row.cells[0].text, row.cells[1].text = word, "Some meaning"
    document.save(data)
    assert words_in(data.getvalue(), "list.docx") == ["cat", "eel"]
    for page in [b"# Pets\n- cat\n- **eel**", b"|Word|Is|\n|-|-|\n|cat|a pet|\n|eel|a fish|"]:
        assert words_in(page, "list.md") == ["cat", "eel"]
