"""Subtitles and timed transcripts (SRT, WebVTT, SBV, ASS) to a record for each thing said."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from w2v_core.errors import InputError
from w2v_core.reading.fields import Record, note_left_out, table
from w2v_core.reading.records import File, Table

TIME = r"(?:\d{1,2}:)?\d\d?:\d\d?(?:[.,:]\d{1,3})?"
TIMING = re.compile(
    rf"(?m)^(?:[ \t]*({TIME})(?: *--?> *{TIME}.*|,{TIME} *$)"
    rf"|\[({TIME}) --> {TIME}\]"  # Whisper's, with the words on the same line
    r"|\[?((?:\d\d?:)?\d\d?:\d\d)\]? *$)"  # as copied from a video's page
)
ASS_LINE = re.compile(
    r"(?m)^Dialogue:[^,\n]*,([^,\n]*),(?:[^,\n]*,){2}([^,\n]*),(?:[^,\n]*,){4}(.*)"
)
VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>]+)>")
TAG = re.compile(r"</?[\w:.][^<>]*>|\{\\[^{}]*\}")
SOUND = re.compile(r"\[[^][]{1,80}\](?!:)|\([^()a-z]{1,80}\)|^(?:- ?)?\([^()]{1,80}\)|[♪♫]")
NAME = re.compile(r"(?:>>|[-–])? ?\[?([^\W\d][^:!?\[\]]{0,39})\]?: +")
NEW_VOICE = re.compile(r"(?:>>|[-–](?!-)) ?")
SENTENCE_END = re.compile(r"(?<!\.\.)(?<!\b[MD]r)(?<!\bMrs)[.!?。！？؟।][\"'”’»」)]?$")
LONGEST_CUE = 10  # seconds; no sentence goes on after a longer wait
LONGEST = 500  # characters of a record, in captions that have no punctuation to end one


class Cue(NamedTuple):
    time: str
    lines: list[str]


def sniff(file: File) -> bool:
    head = file.head[:5000]
    if head.lstrip().startswith(("WEBVTT", "[Script Info]")):
        return True
    timings = list(TIMING.finditer(head))
    if not timings or len(head[: timings[0].start()].split()) > 10:
        return False
    return "-->" in timings[0][0] or len(timings) >= max(3, len(head) / 500)


def read(file: File) -> Table:
    found = list(cues(file.text))
    if not found:
        raise InputError("no subtitle was found in it. If it is plain text, end its name in .txt.")
    lines = [(cue.time, line) for cue in unrolled(found) for line in cue.lines]
    note_left_out(file.notes, "Repeated captions", sum(len(c.lines) for c in found) - len(lines))
    note_left_out(
        file.notes, "Descriptions of sounds", sum(bool(SOUND.search(s)) for _, s in lines)
    )
    return table(utterances([(t, SOUND.sub("", s).strip()) for t, s in lines]), label="speaker")


def cues(source: str) -> Iterator[Cue]:
    for time, name, said in ASS_LINE.findall(source):
        yield Cue(time, plain_lines(f"<v {name}>" * bool(name) + re.sub(r"\\[Nnh]", " ", said)))
    for timing, following in pairwise([*TIMING.finditer(source), None]):
        assert timing
        said = source[timing.end() : following.start() if following else None]
        if timing[1]:  # after a blank line come comments, and the next cue's number or name
            said = said.lstrip("\n") if said.count("\n\n") > 1 else said
            said = re.sub(r"\n\d+ *\n\Z" if following else r"\Z", "", said.partition("\n\n")[0])
        yield Cue(re.sub(r"[.,].*", "", timing[1] or timing[2] or timing[3]), plain_lines(said))


def plain_lines(said: str) -> list[str]:
    """Without tags, but for a voice's, which becomes a tab after the name."""
    text = html.unescape(TAG.sub("", VOICE.sub("\n\\1\t", said.replace("\t", " "))))
    return [line.strip(" \xa0") for line in text.split("\n") if line.strip()]


def unrolled(cues: list[Cue]) -> list[Cue]:
    """Rolling captions show each line again, above the next one."""
    fresh = cues[:1]
    for last, cue in pairwise(cues):
        again = (n for n in (3, 2, 1) if last.lines[-n:] == cue.lines[:n])
        fresh.append(Cue(cue.time, cue.lines[next(again, 0) :]))
    rolled = sum(a != b for a, b in zip(cues, fresh, strict=True))
    return fresh if rolled > len(cues) / 3 and any(len(c.lines) > 1 for c in cues) else cues


def utterances(lines: list[tuple[str, str]]) -> list[Record]:
    """Lines are joined until the sentence ends or another voice begins."""
    names = Counter(found[1] for _, line in lines if (found := NAME.match(line)))
    all_named = names.total() > len(lines) / 2
    records: list[Record] = []
    speaker, before = "", 0
    for time, line in lines:
        dash, name = NEW_VOICE.match(line), NAME.match(line)
        if "\t" in line:
            speaker, line = line.split("\t", 1)
        elif name and (
            all_named or name[1].isupper() or (name[1].istitle() and names[name[1]] > 2)
        ):
            speaker, line = name[1], line[name.end() :]
        elif dash:
            speaker, line = "", line[dash.end() :]
        elif names.total() < len(lines) / 20 and names and records and ended(records[-1]["text"]):
            speaker = ""  # a film names a voice only while it is off screen
        if not (line := line.strip()):
            continue
        last = records[-1] if records else None
        pause, before = seconds(time) - before, seconds(time)
        if (
            dash
            or pause > LONGEST_CUE
            or not last
            or last["speaker"] != speaker
            or ended(last["text"])
        ):
            records.append({"text": line, "speaker": speaker, "time": time})
        else:
            last["text"] += f" {line}"
    return records


def ended(text: str) -> bool:
    return len(text) > LONGEST or bool(SENTENCE_END.search(text[-8:]))


def seconds(time: str) -> int:
    parts = re.findall(r"\d{1,2}", time.partition(".")[0])[:3]
    return sum(int(part) * 60**place for place, part in enumerate(reversed(parts)))
