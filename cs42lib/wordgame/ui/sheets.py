"""The app's score sheets, as HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from cs42lib.widgets.frame import paragraph
from cs42lib.wordgame.game import COMPUTER_SECONDS, duration
from cs42lib.wordgame.handout import NO_WORD, get_word_score
from cs42lib.wordgame.match import Match


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table whose first column is text and whose others are numbers."""
    body = "".join("<tr>" + "".join(f"<td>{escape(str(cell))}" for cell in row) for row in rows)
    return f"<table><thead><tr>{''.join(f'<th>{escape(x)}' for x in head)}<tbody>{body}</table>"


def draw_turns(match: Match) -> str:
    """Each side's words. A friend's stay hidden until both have played."""
    sheets = []
    for name, game in match.turns.items():
        hidden = name != match.name and match.phase in ("waiting", "running")
        rows = [
            ("(hidden)", "", "", "")
            if hidden
            else (play.word, play.points, f"{play.seconds:.{game.decimals}f}", f"{play.earned:.2f}")
            for play in game.plays
        ]
        total = ("Total", "" if hidden else game.points, "", f"{game.total:.2f}")
        sheets.append(table((name, "Points", "÷ Seconds", "= Earned"), [*rows, total]))
        if not hidden and f"{sum(round(p.earned, 2) for p in game.plays):.2f}" != total[-1]:
            sheets.append("<small>The total is added up before each word is rounded.</small>")
    if match.real_seconds:
        times = " + ".join(map(duration, match.real_seconds))
        least = f"A word counts as at least {COMPUTER_SECONDS} s."
        sheets.append(f"<small>It thought for {times}. {least}</small>")
    return "".join(sheets)


def draw_findings(match: Match) -> str:
    """The latest places where a student's functions differed from ours."""
    if match.name == "Player 2" and match.phase != "over":  # they may hold Player 1's words
        return ""
    latest = list(dict.fromkeys(match.findings))[-4:]
    return "".join(paragraph(finding, "cs42-doubt") for finding in latest)


def draw_review(match: Match) -> str:
    """The most that could have been made of the hand."""
    lexicon, size = match.lexicon, len(match.game.dealt)
    if (word := lexicon.best_word(match.hand)) == NO_WORD:
        return "<p>No word can be made from this hand.</p>"
    plan = match.plan
    lines = {"Best word": [word], "Best plan" if plan.proved else "Good plan": plan.words}
    doubt = "<small>There were too many plans to try, so this one isn't proved the best.</small>"
    return "".join(
        f"<p><span>{label}</span> <b>{escape(' + '.join(words))}</b> "
        f"<span>{sum(get_word_score(w, size, lexicon.rule) for w in words)} points</span></p>"
        for label, words in lines.items()
    ) + ("" if plan.proved else doubt)


def draw_scoreboard(results: Sequence[tuple[str, bool | None, float]]) -> str:
    """Everyone's hands so far. A result is a name, whether they won (None if alone), a total."""
    rows = []
    for name in dict.fromkeys(name for name, _, _ in results):
        wins, totals = zip(*(result[1:] for result in results if result[0] == name), strict=True)
        matches = len(wins) - wins.count(None)
        won = f"{wins.count(True)} of {matches}" if matches else "–"
        rows.append((name, len(wins), won, f"{sum(round(total, 2) for total in totals):.2f}"))
    return table(("Scoreboard", "Hands", "Matches won", "Earned"), rows) if rows else ""
