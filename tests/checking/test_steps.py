"""The table under a failure shows what each of the student's lines did."""

from bs4 import BeautifulSoup

from cs42lib.exercises import check
from cs42lib.running import guard


def table_of(report):
    """Each row's step, code and marked variables."""
    details = BeautifulSoup(report._repr_html_(), "html.parser").details
    assert details.has_attr("open") == (not report.advice)
    rows = [row.find_all("td") for row in details.find_all("tr")[1:]]
    return [
        (row[0].text, row[2].text.strip(), [b.text for b in row[3].find_all("b")])
        if len(row) == 4
        else row[0].text
        for row in rows
    ]


def test_each_line_with_what_it_changed():
    def mult(c, n):
        result = c
        for i in range(n):
            result += c
            print("<b>", i)
        return result

    assert table_of(check(mult)) == [
        ("1", "mult is called", ["c = 3", "n = 2"]),
        ("2", "result = c", ["result = 3"]),
        ("3", "for i in range(n):", ["i = 0"]),
        ("4", "result += c", ["result = 6"]),
        ("5", 'print("<b>", i)', ["shows <b> 0"]),
        ("6", "for i in range(n):", ["i = 1"]),
        ("7", "result += c", ["result = 9"]),
        ("8", 'print("<b>", i)', ["shows <b> 1"]),
        ("9", "for i in range(n):", []),
        ("10", "return result", ["returns 9"]),
    ]


def test_a_change_inside_a_list_a_helper_and_a_crash():
    def last(items):
        return items[5]

    def grow(items):
        items = [item for item in items]  # noqa: C416
        items.append(2)
        return last(items)

    rows = table_of(check(grow, against=len, calls=[[1]]))
    assert [marked for _, _, marked in rows[2:]] == [
        ["items = [1, 2]"],
        ["raises IndexError"],
        ["items = [1, 2]"],
        ["raises IndexError"],
    ]


def test_a_long_run_folds_its_middle():
    def count(n):
        total = 0
        for _ in range(n):
            total += 1
        return total + 1

    rows = table_of(check(count, against=abs, calls=[5000]))
    assert (len(rows), rows[24]) == (37, "⋮ 9,968 more steps ⋮")
    assert rows[-3:] == [
        ("10,002", "total += 1", ["total = 5000"]),
        ("10,003", "for _ in range(n):", []),
        ("10,004", "return total + 1", ["returns 5001"]),
    ]


def test_an_endless_loop_shows_the_lines_that_repeat(monkeypatch):
    def mult(c, n):
        for _ in range(2000):
            result = 0
        while n > 0:
            result += c
        return result

    monkeypatch.setattr(guard, "MAX_STEPS", 20_000)
    _, heading, *lines, values = check(mult).advice.splitlines()
    assert heading == "These lines of mult kept repeating:"
    assert [line.split(maxsplit=1)[1] for line in lines] == ["while n > 0:", "result += c"]
    assert values == "Here n is 2."


def test_a_function_that_remembers_is_not_misreported():
    def remember(item, seen=[]):  # noqa: B006
        seen.append(item)
        return len(seen)

    report = check(remember, against=abs, calls=[7])
    assert ("Got", "1") in report.rows
    assert "Called again for this table, it gave 2." in report.evidence


def test_typed_answers_are_in_the_table():
    def play_again():
        answer = input("Again? ")
        return answer

    assert table_of(check(play_again))[1][2] == ["shows Again? ‹y›", "answer = 'y'"]
