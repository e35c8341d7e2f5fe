"""Cuts a card's text into sentences, as designers really type it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from files.names import clean_text
from games.core.language.text.brackets import belongs_in_sentence, is_reminder
from games.core.language.text.vocabulary import GameVocabulary

#: Each character maps to one character, so that positions in the printed text stay valid.
PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′`´", "'") | dict.fromkeys("“”„″", '"') | dict.fromkeys("‐‑‒–—−", "-")
)
_MARK = re.compile(r'["()•]|[.!]+')
_RUNS_ON = re.compile(r"[a-z][^:]*$|•|\(")
_OPENERS = "On|Costs|Has|Whenever|When|At|After|Can't|Choose|Your|If|While|This|The|Each"


class PrintedSentence(NamedTuple):
    """One sentence of a card, including any bulleted modes or quoted ability in it."""

    text: str
    #: The sentence without its reminder text and its full stop.
    rule: str
    starts_line: bool
    #: A bracket that is not a reminder, and so is still in the rule.
    bracket: str = ""


def split_sentences(text: str, name: str, words: GameVocabulary) -> Iterator[PrintedSentence]:
    for line in _lines(text):
        first = True
        for sentence in _sentences(line, name):
            for part in _keywords_apart(sentence, words):
                rule, bracket = _unbracketed(part, text, words) if "(" in part else (part, "")
                if rule := rule.rstrip(".! "):
                    yield PrintedSentence(part, rule, first, bracket)
                    first = False


def _lines(text: str) -> list[str]:
    """Split the text into lines, joining a line that stops in mid-sentence to the next."""
    lines: list[str] = []
    for raw in text.splitlines():
        line = clean_text(raw).lstrip(".… ")
        if line[:1] in '"“' and line[-1:] in '"”' and len(re.findall('["“”]', line)) == 2:
            line = line[1:-1].strip()
        if line[:2] in ("* ", "- ") and lines and "choose" in lines[-1].lower():
            line = f"•{line[1:]}"
        if not line:
            continue
        stopped = bool(lines) and lines[-1][-1] in ".!" and line[0] not in "•("
        if lines and not stopped and (lines[-1][-1] in ":," or _RUNS_ON.match(line)):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _sentences(line: str, name: str) -> Iterator[str]:
    plain = line.translate(PLAIN_MARKS)
    if "." in name or "!" in name:
        plain = plain.replace(name.translate(PLAIN_MARKS), "x" * len(name))
    start = depth = 0
    for mark in _MARK.finditer(plain):
        sign, end = mark[0], mark.end()
        if sign == "•":
            break
        if sign == "(" or (sign == '"' and plain[mark.start() - 1 : mark.start()] in " "):
            depth += 1
            continue
        closes = sign in '")'
        depth = max(0, depth - closes)
        rest = plain[end : end + 2]
        if depth or rest[:1].isdigit() or rest.lstrip()[:1] in ("(", "•", "."):
            continue
        after_stop = "." in plain[max(start, end - 2) : end] or ". (" in plain[start:end]
        if not closes or (rest[1:].isupper() and (after_stop or sign == ")")):
            yield line[start:end].strip()
            start = end
    if line[start:].strip():
        yield line[start:].strip()


def _keywords_apart(sentence: str, words: GameVocabulary) -> tuple[str, ...]:
    """Split keywords from the rest of their sentence: an unknown keyword, or an ability."""
    items = re.split(r"[,;] ", sentence.rstrip("."))
    if len(items) > 1 and all(map(str.isalpha, items)):
        known = [item for item in items if item.lower() in words.keywords]
        if 0 < len(known) < len(items):
            return ", ".join(known), *(item for item in items if item not in known)
    # "Blocker On death: ..." has lost its line break.
    run = _keywords_before_opener(words.keywords).match(sentence) if words.keywords else None
    return (run[0].rstrip(", "), sentence[run.end() :]) if run else (sentence,)


@lru_cache
def _keywords_before_opener(keywords: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"((?i:{'|'.join(keywords)}),? )+(?=({_OPENERS})\b)")


def _unbracketed(sentence: str, card_text: str, words: GameVocabulary) -> tuple[str, str]:
    rule, kept = "", ""
    for piece in re.split(r'("[^"]*"|\([^()]*\))', sentence):
        if not piece.startswith("(") or not piece.endswith(")"):
            rule += piece
        elif belongs_in_sentence(piece[1:-1], rule):
            rule = f"{rule.rstrip('. ')} {piece[1:-1]}"
        elif not is_reminder(piece[1:-1], rule, card_text, words):
            rule += piece
            kept = kept or piece
    return rule.strip(), kept
