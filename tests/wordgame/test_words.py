import pytest

from cs42lib import InputError, InputWarning
from cs42lib.wordgame import load_words


@pytest.mark.parametrize(
    "text", ["HIM\r\n\r\nCam\r\nhim\r\n", "him cam", '"him","cam"', "him;cam;"]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lists_as_people_have_them(text, encoding, tmp_path):
    (tmp_path / "words").write_bytes(text.encode(encoding))
    assert load_words(tmp_path / "words") == ["him", "cam"]


def test_unplayable_entries_are_counted_and_a_list_of_them_is_refused(tmp_path):
    path = tmp_path / "words"
    path.write_text("him it's café", encoding="utf-8")
    with pytest.warns(InputWarning, match="left out 2 of 3"):
        assert load_words(path) == ["him"]
    path.write_text("1 2 3")
    with pytest.raises(InputError, match="no playable word"):
        load_words(path)
