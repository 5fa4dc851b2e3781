"""What the playground shows, as HTML. Every word of a text is escaped here."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from html import escape
from itertools import count, islice

from cs42lib.common.errors import counted
from cs42lib.markov.game import Playground, times
from cs42lib.markov.handout import Context
from cs42lib.markov.mix import Line, Mix, Piece
from cs42lib.widgets.frame import paragraph

hint = partial(paragraph, css_class="cs42-hint")
# These begin with Okabe and Ito's colours, which colour-blind readers can tell apart.
COLORS = ["#3d8fd1", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#8a8a8a"]
COLORS += ["#7b4fd6", "#c4d600", "#2fd3e0", "#8c5a2b"]
MAX_SIZES = 3  # the legend of a larger mix has no room for the texts' sizes
MAX_BARS = 100
MAX_LISTED = 10  # followers in a row of the table
MAX_PATH = 200  # of a long walk, only this many of the last steps are shown


def box(css_class: str, label: str, content: str) -> str:
    """A part that may scroll, so the keyboard must be able to reach it."""
    return (
        f'<div class="{css_class}" role="group" aria-label="{label}" tabindex="0">{content}</div>'
    )


def heading(text: str) -> str:
    return f'<div class="cs42-heading">{escape(text)}</div>'


def visible(word: str, gap: str) -> str:
    """In character mode, where there is no gap, a space has to be seen."""
    return word if gap else word.replace(" ", "␣")


def button(act: str, value: str, label: str, attributes: str = "") -> str:
    """A button whose click comes back to the app as the act and the value."""
    data = f'data-act="{act}" data-value="{escape(value)}"'
    return f'<button class="jupyter-button" {data} {attributes}>{escape(label)}</button>'


def voices(game: Playground, adding: bool) -> str:
    """A button for each text. Then the options that are in force, and any that would help."""
    settings, chips = game.settings, ""
    for name in game.voices():
        on = name in settings.chosen
        chip = button("drop" if on else "use", name, name, f'aria-pressed="{str(on).lower()}"')
        if name in game.own_texts:
            chip += button("remove", name, "✕", f'aria-label="Remove {escape(name)}"')
        chips += f'<span class="cs42-chip">{chip}</span>'
    chips += button("adding", "", "Add yours…", f'aria-expanded="{str(adding).lower()}"')
    options = {
        "start": f"Starts with “{settings.start}”",
        "novel": "Only new sentences",
        "characters": "By characters",
        "lines": "Lines end sentences",
    }
    notes = [
        button("clear", name, f"{label} ✕", 'title="Turn this off"')
        for name, label in options.items()
        if getattr(settings, name) and (name != "novel" or settings.length[1])
    ]
    if verse := game.verse():
        notes.append(hint(f"There are hardly any sentence ends in {' or '.join(verse)}."))
        notes.append(button("lines", "", "End a sentence at each line"))
    return f'<div>{chips}</div><div class="cs42-force">{"".join(notes)}</div>'


def color_of(place: int) -> str:
    """The colour of the text at this place in a mix. After COLORS, each has a new hue."""
    return COLORS[place] if place < len(COLORS) else f"hsl({place * 137.5} 80% 55%)"


def marked(lines: Sequence[Line], sizes: Mapping[str, int], gap: str, plain: str) -> str:
    """The generated text, with a button for each run. In a mix, each source has a number."""
    sources, numbers, wrote = list(sizes), count(), dict.fromkeys(sizes, 0.0)

    def mark(text: str, holders: Iterable[str], attributes: str = "") -> str:
        places = [sources.index(name) for name in holders]
        sup = f"<sup>{','.join(str(n + 1) for n in places)}</sup>" if len(sizes) > 1 else ""
        color = f'style="--source: {color_of(places[0])}"' if places else ""
        return f'<span class="cs42-run" {color} {attributes}>{escape(text)}{sup}</span>'

    def opener(part: Piece | str) -> str:
        act = f'role="button" tabindex="0" data-act="open" data-value="{next(numbers)}"'
        if isinstance(part, str):
            return f'<span class="cs42-fault" {act} aria-label="{escape(part)}">✗</span>'
        run, counts = part
        for name in counts:
            wrote[name] += run.length / len(counts)
        label = escape(f"{visible(run.text, gap)}, from {' and '.join(counts) or 'no text'}")
        return mark(run.text, counts, f'{act} aria-label="{label}" aria-pressed="false"')

    text = "".join(f"<p>{gap.join(map(opener, line))}</p>" for line in lines)
    unit, total = "word" if gap else "character", sum(wrote.values()) or 1
    size = counted(sizes[sources[0]], unit)
    key = f"Each underlined part is copied from {mark(sources[0], sources[:1])} ({size})."
    if len(sources) > MAX_SIZES:
        shares = (f"<span>{mark(name, [name])} {wrote[name] / total:.0%}</span>" for name in sizes)
        key = f"<span>Written by:</span> {' '.join(shares)}"
    elif len(sources) > 1:
        key = " ".join(
            f"<span>{mark(name, [name])} ({counted(size, unit)}) "
            f"wrote {wrote[name] / total:.0%}.</span>"
            for name, size in sizes.items()
        )
    kind = "cs42-text" if gap else "cs42-text cs42-letters"
    return box(kind, "Generated text", text) + foot(key, plain)


def foot(caption: str, plain: str) -> str:
    """Some HTML, and a button that copies the plain text."""
    copy = f'<button class="jupyter-button" data-copy="{escape(plain)}">Copy</button>'
    return f'<div class="cs42-foot"><div class="cs42-key">{caption}</div>{copy}</div>'


def trouble(text: str) -> str:
    """In the place of the text: why there is none."""
    return f'<div class="cs42-text cs42-empty" role="alert">{paragraph(text)}</div>'


def passage(part: Piece | str | None, mix: Mix, length: int) -> str:
    """Where a run came from, or what is wrong at a fault."""
    if part is None:
        text = "Click an underlined part to see where it came from."
        if len(mix.sizes) > 1:
            text += " Sentences start from each text in turn, however short it is."
        if len(mix.sizes) > length:
            text += " To see them all, choose a greater length in Options."
        return hint(text)
    if isinstance(part, str) or not part.counts:
        return verdicts([(False, part if isinstance(part, str) else "No text has this word.")])
    run, counts = part
    where = ", ".join(f"{times(n)} in {name}" for name, n in counts.items())
    title = f": {where}" if sum(counts.values()) > 1 else f" from {run.source}"
    before, after = run.before and f"…{escape(run.before)}", run.after and f"{escape(run.after)}…"
    quote = f"{before}<mark>{escape(run.text)}</mark>{after}"
    cited = f" <small>({escape(str(run.source))})</small>" if len(counts) > 1 else ""
    return heading(counted(run.length, mix.units.name) + title) + box(
        "cs42-passage", "Original passage", quote + cited
    )


def verdicts(seen: Iterable[tuple[bool, str]]) -> str:
    """What was seen of a student's functions, with a tick or a cross for each."""
    return "".join(
        f'<p class="cs42-verdict cs42-{"right" if good else "wrong"}">'
        f"<b>{'✓' if good else '✗'}</b> {escape(text)}</p>"
        for good, text in seen
    )


def novelty_chart(shares: Mapping[int, float], k: int) -> str:
    """For each k, the share of sentences that are new."""
    if not shares:
        return ""
    alt = "New sentences: " + ", ".join(f"{share:.0%} at k = {n}" for n, share in shares.items())
    columns = "".join(
        f'<div class="{"cs42-now" if n == k else ""}"><small>{100 * share:.0f}</small>'
        f'<i style="--share: {share:.2f}"></i><span>{n}</span></div>'
        for n, share in shares.items()
    )
    axis = '<div class="cs42-axis"><span>nonsense</span><span>k</span><span>copying</span></div>'
    chart = f'<div class="cs42-columns" role="img" aria-label="{alt}">{columns}</div>'
    return heading("Sentences that are new (%)") + chart + axis


def walked(path: list[str], k: int, gap: str) -> str:
    """The words so far, with the last k marked."""
    cut = max(0, len(path) - k)
    past = ("…" if cut > MAX_PATH else "") + gap.join(path[:cut][-MAX_PATH:])
    now = visible(gap.join(path[cut:]), gap)
    text = f"<p>{escape(past)}{gap}<mark>{escape(now)}</mark></p>"
    return box("cs42-text cs42-path cs42-follows", "The text so far", text)


def choices(
    followers: Mapping[str, int], truth: Mapping[str, int], context: Context, gap: str
) -> str:
    """A button with a bar for each word that can come next, and the truth where that differs."""
    total, due, most = sum(followers.values()), sum(truth.values()), max([1, *followers.values()])
    bars = ""
    for word in islice({**followers, **truth}, MAX_BARS):
        n, m = followers.get(word, 0), truth.get(word, 0)
        ours = (
            "" if followers == truth else f'<span class="cs42-wrong">text: {m:,} of {due:,}</span>'
        )
        bars += (
            f'<button data-act="choose" data-value="{escape(word)}" {"" if n else "disabled"}>'
            f'<b>{escape(visible(word, gap))}</b> <i style="--share: {n / most:.3f}"></i>'
            f"<small>{n:,} of {total:,} {ours}</small></button>"
        )
    if len(followers) > MAX_BARS:
        bars += hint(f"The dice can choose {len(followers) - MAX_BARS:,} more.")
    after = f" after “{visible(gap.join(context), gap)}”" if context else ""
    title = heading(f"Choose what comes{after or ' next'}")
    if not followers:
        title = hint(f"A dead end: nothing comes{after}. Undo, start over, or lower k.")
    return title + box("cs42-bars", "Next words", bars)


def table(chain: Mapping[Context, Counter[str]], now: Context, gap: str) -> str:
    """The handout's dictionary, with the current key marked. A long list is counted."""
    rows = ""
    for context, followers in chain.items():
        key = escape(visible(gap.join(context), gap)) or "(nothing)"
        key = f"<mark>{key}</mark>" if context == now else key
        listed = [(word, 1) for word in islice(followers.elements(), MAX_LISTED + 1)]
        listed = followers.most_common(MAX_LISTED) if len(listed) > MAX_LISTED else listed
        words = " ".join(
            f"<span>{escape(visible(word, gap))}{f' <small>×{n:,}</small>' if n > 1 else ''}</span>"
            for word, n in listed
        )
        if len(followers) > MAX_LISTED:
            words += f" <small>and {len(followers) - MAX_LISTED:,} more</small>"
        rows += f"<tr><td>{key}</td><td>{words}</td></tr>"
    head = "<tr><th>Key</th><th>Followers</th></tr>"
    return box("cs42-table cs42-follows", "The dictionary", f"<table>{head}{rows}</table>")


def only_a_part(examples: Iterable[str]) -> str:
    """Under a part of a graph: a button for each text whose graph is small."""
    buttons = "".join(button("example", name, name) for name in examples)
    why = '<div class="cs42-key">This is the part near your words. To see a whole chain:</div>'
    return f'<div class="cs42-foot">{why}{buttons}</div>'
