"""Measures and wraps text before it is drawn. Widths are in inches and type sizes in points."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile

from engine.presentation.drawing.fonts import FONT_FOLDER

LINE_SPACING = 1.25
_BREAKS_AFTER = " _-/,:;=."
_ELLIPSIS = "…"
_SHARED_LETTERS_KEPT = 3


def line_height(size: float) -> float:
    return LINE_SPACING * size / 72


def text_width(text: str, size: float, bold: bool = False) -> float:
    """The width of the longest line."""
    return max(_line_width(line, bold) for line in text.split("\n")) * size / 72


def wrapped(text: str, width: float, size: float, most_lines: int = 3, bold: bool = False) -> str:
    """Breaks text into lines no wider than `width`.

    What does not fit is cut from the middle of the last line, since long names often differ at their ends.
    """
    rest, lines = " ".join(text.split()), list[str]()
    while len(lines) < most_lines - 1 and text_width(rest, size, bold) > width:
        fitting = max(1, _letters_within(rest, width, size, bold))
        breaks = [at + 1 for at in range(fitting // 3, fitting) if _breaks_after(rest, at)]
        cut = fitting if rest[fitting : fitting + 1] == " " or not breaks else breaks[-1]
        lines.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    if text_width(rest, size, bold) > width:
        left = width - text_width(_ELLIPSIS, size, bold)
        head = rest[: _letters_within(rest, 0.6 * left, size, bold)]
        tail = _letters_within(rest[::-1], left - text_width(head, size, bold), size, bold)
        rest = head.rstrip() + _ELLIPSIS + rest[len(rest) - tail :].lstrip()
    return "\n".join([*lines, rest] if rest else lines)


def told_apart(names: Sequence[str], fit: Callable[[int, str], str]) -> list[str]:
    """Fits each name, given its position. Those that would come out alike lose their shared start."""
    alike = defaultdict(list)
    for at, name in enumerate(names):
        alike[fit(0, name)].append(at)
    shown = list(names)
    for group in alike.values():
        distinct = list({names[at] for at in group})
        if len(distinct) > 1:
            shared = "".join(
                each[0] for each in takewhile(lambda each: len(set(each)) == 1, zip(*distinct, strict=False))
            )
            start = max(shared.rfind(" ") + 1, len(shared) - _SHARED_LETTERS_KEPT)
            for at in group:
                shown[at] = _ELLIPSIS + names[at][start:]
    return [fit(at, name) for at, name in enumerate(shown)]


def with_tail(text: str, tail: str, width: float, size: float, most_lines: int, bold: bool = False) -> str:
    """Like `wrapped`, with an ending such as ', AUC 0.8' that is never cut, but may move down."""
    shortest = 6 * size / 72
    left = width - text_width(tail, size, bold)
    if not tail or most_lines == 1 or text_width(text, size, bold) <= left:
        return wrapped(text, max(left, shortest), size, 1 if tail else most_lines, bold) + tail
    whole = wrapped(text, max(width, shortest), size, most_lines, bold)
    if _ELLIPSIS not in whole and text_width(whole.rpartition("\n")[2], size, bold) <= left:
        return whole + tail
    ending = tail.lstrip(", ")
    if "," in ending:
        ending = _packed(ending.split(", "), width, size)
    return f"{wrapped(text, max(width, shortest), size, most_lines - 1, bold)}\n{ending}"


def _packed(parts: list[str], width: float, size: float) -> str:
    """Joined by commas, with a new line only between parts."""
    lines = parts[:1]
    for part in parts[1:]:
        longer = f"{lines[-1]}, {part}"
        lines[-1:] = [longer] if text_width(f"{longer},", size) <= width else [f"{lines[-1]},", part]
    return "\n".join(lines)


def _breaks_after(text: str, at: int) -> bool:
    inside_number = text[at] in ",." and text[at + 1 : at + 2].isdigit()
    return text[at] in _BREAKS_AFTER and not inside_number


def _letters_within(text: str, width: float, size: float, bold: bool) -> int:
    left = width * 72 / size
    for count, letter in enumerate(text):
        left -= _advance(letter, bold)
        if left < 0:
            return count
    return len(text)


@lru_cache(maxsize=2048)
def _line_width(line: str, bold: bool) -> float:
    return sum(_advance(letter, bold) for letter in line)


@lru_cache(maxsize=8192)
def _advance(letter: str, bold: bool) -> float:
    """In ems. A letter that a fallback font must supply is taken to be as wide as a Chinese one."""
    from matplotlib.font_manager import get_font
    from matplotlib.ft2font import LoadFlags

    font = get_font(FONT_FOLDER / f"LiberationSans-{'Bold' if bold else 'Regular'}.ttf")
    glyph = font.get_char_index(ord(letter))
    if not glyph:
        return 1.15
    font.set_size(100, 72)
    return font.load_glyph(glyph, LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100
