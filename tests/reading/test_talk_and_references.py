"""Subtitles, chats, mail, references and tagged corpora: the text and its fields."""

from email.message import EmailMessage

import pytest

from tests.reading.reader_checks import content, lines, opened, rows
from w2v_core.reading.options import NO_LABEL


def cues(*texts):
    return "".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n" for n, text in enumerate(texts)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["a.SRT", "a.txt"])
def test_a_sentence_runs_over_cues_and_ends_with_its_voice(name, encoding):
    film = cues("{\\an8}<i>Mr.\nBaker warms</i>", "the oven.", "[door]", "- 42\n- No &amp; no")
    assert rows(name, film.replace("\n", "\r\n").encode(encoding), "text", "time") == [
        ("Mr. Baker warms the oven.", "00:00:00"),
        ("42", "00:00:03"),
        ("No & no", "00:00:03"),
    ]
    assert content(name, film).label == NO_LABEL


@pytest.mark.parametrize(
    "source",
    [
        "WEBVTT\n\nNOTE no\n\n" + cues("<v Baker>It is", "warm.", "<v.loud Sailor>Good.</v>"),
        cues("Baker: It is", "Baker: warm.", "Sailor: Good."),
        "[Script Info]\nDialogue: 0,0:00:01.00,0:00:02.00,Main,Baker,0,0,0,,It is\\Nwarm.\n"
        "Dialogue: 0,0:00:03.00,0:00:04.00,Main,Sailor,0,0,0,,{\\i1}Good.",
        "[00:00:01] Baker: It is warm.\n[00:00:09] Sailor: Good.",
        "Baker (00:01):\nIt is warm.\n\nSailor (00:09):\nGood.",
        "Baker  0:01\nIt is warm.\n\nSailor  0:09\nGood.",
        "[Baker] 10:00:01\nIt is warm.\n\n[Sailor] 10:00:09\nGood.",
    ],
)
def test_a_transcripts_speaker_is_a_field(source):
    assert rows("a", source, "speaker", "text") == [("Baker", "It is warm."), ("Sailor", "Good.")]


def test_an_interview_without_times_is_read_by_turns():
    interview = "At the bakery\n\n" + "Interviewer: And then?\n\nBaker 2: It rose.\n\n" * 3
    turns = [("Interviewer", "And then?"), ("Baker 2", "It rose.")] * 3
    assert rows("a.txt", interview, "speaker", "text") == [("", "At the bakery"), *turns]


def test_rolling_captions_are_said_once_and_a_real_repeat_stays():
    assert lines("a.vtt", cues("a b", "a b\nc d", "c d", "c d\ne")) == ["a b c d e"]
    assert lines("a.srt", cues("No.", "No.", "Yes.")) == ["no", "no", "yes"]


@pytest.mark.parametrize(
    ("stamp", "attachment"),
    [
        ("03/04/2021, 09:10 - ", "<Media omitted>"),
        ("4/3/21, 9:10\u202fPM - ", "IMG-1.jpg (file attached)"),
        ("03.04.21, 09:10 - ", "<Medien ausgeschlossen>"),
        ("3/4/21 9:10 p.\xa0m. - ", "<Multimedia omitido>"),
        ("2021/4/3 下午9:10 - ", "<媒體已略去>"),
        ("[03/04/2021, 09:10:11] ", "\u200eimage omitted"),
        ("\u200e[03.04.21, 09:10:11] ", "\u200eBild weggelassen"),
        ("[09:10, 03/04/2021] ", "This message was deleted"),
    ],
)
def test_whatsapp_in_its_many_forms(stamp, attachment):
    messages = ["Baker made the group", "Baker: Note: warm\nbread", f"+1 555: {attachment}"]
    chat = "".join(f"{stamp}{message}\n" for message in [*messages, "+1 555: Good"])
    assert rows("_chat.txt", chat, "sender", "text", "year") == [
        ("Baker", "Note: warm\nbread", "2021"),
        ("+1 555", "Good", "2021"),
    ]


def letter(sender, body, **how):
    message = EmailMessage()
    message["From"], message["Date"] = sender, "Mon, 1 Mar 2021 09:00:00 +0100"
    message.set_content(body, **how)
    return message


def test_mail_keeps_only_what_each_sender_wrote():
    reply = "Café?\n\nOn 1 March, a sailor\n<s@example.org> wrote:\n> no\nOui.\n-- \nno"
    first = letter("Bäcker <b@example.org>", reply, charset="latin-1", cte="8bit")
    first.add_alternative("<p>no</p>", subtype="html")
    first.add_attachment("no")
    page = '<p>Très bien.</p><div class="gmail_quote">no</div>'
    second = letter("s@example.org", page, subtype="html", cte="base64")
    third = letter("s@example.org", "From here.\n\nFrom: no\nSent: no\n\nno")
    box = b"".join(
        b"From - Mon Mar  1 09:00:00 2021\n" + bytes(message) + b"\n"
        for message in (first, second, third)
    )
    assert rows("Inbox", box, "sender", "text", "date") == [
        ("Bäcker", "Café?\n\nOui.", "2021-03-01"),
        ("s@example.org", "Très bien.", "2021-03-01"),
        ("s@example.org", "From here.", "2021-03-01"),
    ]
    wrapped = "so warm " * 8 + "in\nMarch\n-------- next part --------\nno"
    assert lines("one.eml", bytes(letter("a@example.org", wrapped))) == [
        "so warm " * 8 + "in march"
    ]
    assert lines("one.eml", bytes(second)) == ["très bien"]


@pytest.mark.parametrize(
    "body",
    ["Ann wrote:\n> no \nSee you \nsoon", "See you soon\n2.4.2012 Анна <\na@b.org> написал:\n> no"],
)
def test_a_reply_is_parted_from_what_it_quotes(body):
    flowed = letter("b@example.org", body, cte="8bit", params={"format": "flowed"})
    assert lines("one.eml", bytes(flowed)) == ["see you soon"]


@pytest.mark.parametrize(
    "source",
    [
        "TY  - JOUR\nT1  - Café work\nN2  - Bread, 5% of\nit. © 2020 No\nY1  - 2020/01\nER  -\n",
        "PMID- 1\nDP  - 2020 Jan\nTI  - Café work\nAB  - Bread, 5% of\n      it.\nPT  - No\n",
        "FN No\nVR 1.0\nPT J\nTI Café\n   work\nAB Bread, 5% of it.\nCR No\nPY 2020\nER\n",
        '% no\n@Article{ De Vries:1, Title = "Caf{\\\'e} {work}", year = 2020,\n'
        "abstract={Bread, 5\\% {of}\n it.}}",
        "<PubmedArticleSet><PubmedArticle><PubDate><Year>2020</Year></PubDate>"
        "<ArticleTitle>Café work</ArticleTitle><Abstract><AbstractText>Bread, 5% of it."
        "</AbstractText></Abstract></PubmedArticle></PubmedArticleSet>",
    ],
)
def test_a_reference_is_its_title_and_abstract(source):
    found = rows("export.txt", source, "title", "abstract", "year")
    assert found == [("Café work", "Bread, 5% of it.", "2020")]
    assert content("export.txt", source).text == ("title", "abstract")


@pytest.mark.parametrize(
    "sentence",
    [
        "".join(f"{n}\t{w}" + "\tno" * 8 + "\n" for n, w in enumerate(["Bo", "bakes"], 1)) + "\n",
        "Bo NNP B-NP B-PER\nbakes VBZ B-VP O\n\n",
        "Bo/np bakes/vbz ./.\n",
        "Bo_NNP bakes_VBZ ._.\n",
        "__label__a __label__b Bo bakes\n",
    ],
)
def test_tags_are_not_words(sentence):
    assert lines("a.txt", sentence * 4) == ["bo bakes"] * 4


def test_fasttext_labels_are_labels():
    source = "__label__1 , warm bread\ncold sea __label__2\n"
    assert opened("a.train", source)[1].name == "fastText labels"
    assert rows("a.train", source, "label") == [("1",), ("2",)]
