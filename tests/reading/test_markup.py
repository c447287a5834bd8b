"""HTML, Markdown, XML, LaTeX, PDF and the layout of plain text."""

import textwrap

import pytest

from tests.reading.reader_checks import content, lines, opened, rows
from w2v_core.errors import InputError
from w2v_core.reading.gutenberg import books
from w2v_core.reading.pdf import paragraphs
from w2v_core.reading.prose import mend_hyphens, unwrap


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "```py\nwarm bread\n" * 12_000, ["warm bread"] * 12_000),
        (
            "a.md",
            "one\n````\n```\nno\n```\n````\ntwo\n- three\n  ~~~\n  no\n  ~~~",
            "one|two|three",
        ),
        ("a.md", "".join(f"{'  ' * n}- in\n" for n in range(30)) + "\nout", ["in"] * 30 + ["out"]),
        ("a.md", "bread[^1] rises\n\n[^1]: slowly", "bread rises|slowly"),
        ("a.html", "<div>" * 150_000 + "warm <b>br</b>ead<script>no</script>", "warm bread"),
        ("a.html", "<table><tr><td>one<td>two</table>three<br>four", "one|two|three|four"),
        ("a.xhtml", '<head><title/><script src="a"/></head><p>bread</p>', "bread"),
        ("a.xml", "<a>" * 50_000 + "deep bread", "deep bread"),
        ("a.xml", "<t><x><y>warm</y><y>bread</y></x><x><y>a</y><y>b</y></x></t>", "warm bread|a b"),
        ("a.xml", "<t><x><n><w>Mr</w><w>Bo</w></n><w>bakes</w></x></t>", "Mr Bo bakes"),
        (
            "a.xml",
            "<t>the <who>baker</who>'s har-\n <lb break='no'/>bour</t>",
            "the baker's harbour",
        ),
        ("a.xml", "<d>caf&eacute; & <![CDATA[R&D]]></d><d>more</d>", "café R D|more"),
        ("a.xml", "<t><x>one <y>two</x><x>&lt;p&gt;three&lt;/p&gt;</x></t>", "one|two|three"),
        ("a.xml", '<!DOCTYPE t [<!ENTITY e "no">]><t>one &e; two</t>', "one two"),
        ("a.tex", "Up 5\\% or \\$3 % no\nin $x$ all\\\\[2em] \\[y\\]told", "Up 5 or 3 in all told"),
        ("a.tex", "A\\footnote{Note} \\href{no}{link}\\citep[no]{no} on", "A link on|Note"),
        ("a.tex", "\\section[no]{One}two\\begin{align*}no\\end{align*} three", "One|two three"),
        (
            "a.tex",
            "\\begin{itemize}[no]\\item Fran\\c cois\\item {\\bf b}\\end{itemize}",
            "François|b",
        ),
    ],
    ids=lambda value: str(value)[:25],
)
def test_markup_leaves_the_words_in_their_paragraphs(name, source, expected):
    expected = expected.split("|") if isinstance(expected, str) else expected
    assert lines(name, source) == [line.lower() for line in expected]


def test_a_play_is_read_by_speeches():
    play = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>Loaves</title>
    </titleStmt><sourceDesc><date>2015</date><date when="1603-01-02"/></sourceDesc></teiHeader>
    <text><body><sp><speaker>BAKER.</speaker><l>I warm the</l><l>oven <stage>no</stage>now.</l></sp>
    <sp who="#sailor"><p>B<choice> <sic>er</sic> <corr>re</corr> </choice>ad!<note>no</note></p>
    </sp></body></text></TEI>"""
    assert rows("play", play, "speaker", "text", "title", "year") == [
        ("BAKER", "I warm the oven now.", "Loaves", "1603"),
        ("sailor", "Bread!", "Loaves", "1603"),
    ]
    assert content("play", play).label == "speaker"


def test_an_article_is_read_by_paragraphs():
    article = """<article><front><pub-date><year>2012</year></pub-date><surname>No</surname>
    <abstract><p>In short.</p></abstract></front><body><sec><title>Methods</title>
    <p>We <italic>baked</italic><xref>1</xref>.</p></sec></body><back><p>No</p></back></article>"""
    assert rows("a.XML", article, "section", "text", "year") == [
        ("Abstract", "In short.", "2012"),
        ("Methods", "Methods", "2012"),
        ("Methods", "We baked.", "2012"),
    ]


def test_a_feed_gives_each_posts_whole_text():
    feed = """<rss><channel><title>No</title><item><title>Bread</title>
    <dc:creator>baker</dc:creator><pubDate>Mon, 1 Mar 2021</pubDate>
    <description>It rose</description><media:content>No</media:content>
    <content:encoded>&lt;p id="no"&gt;It rose well.&lt;/p&gt;</content:encoded>
    </item></channel></rss>"""
    found = rows("feed", feed, "title", "text", "author", "year")
    assert found == [("Bread", "It rose well.\n", "baker", "2021")]


def test_a_wiki_dump_gives_the_latest_text_of_each_article_even_if_cut_short():
    def page(ns, *texts):
        revisions = "".join(f"<revision><text>{text}</text></revision>" for text in texts)
        return f"<page><title>T</title><ns>{ns}</ns>{revisions}</page>"

    latest = "{|\n|{{no|}}\n|}\n== Use ==\n[http://no.no Warm] [[bread]]s&lt;ref&gt;no&lt;/ref&gt;"
    dump = page(0, "no", latest) + page(1, "no") + page(0, "#REDIRECT [[no]]")
    assert lines("a.xml", f"<mediawiki>{dump}<pa") == ["use", "warm breads"]


def test_text_in_attributes_makes_a_table():
    posts = '<posts><row Score="3" Body="&lt;p&gt;The oven is warm.&lt;/p&gt;"/></posts>'
    assert rows("a.xml", posts, "Score", "Body") == [("3", "The oven is warm.\n")]
    with pytest.raises(InputError, match="no text between"):
        content("a.xml", '<map><node x="1"/></map>')


def test_a_pdf_loses_its_running_heads_and_keeps_a_sentence_over_a_page(make):
    letters = iter("abcdefghijklmnopqrstuvwx")
    pages = [[f"the oven is warm and so is {next(letters)}" for _ in range(6)] for _ in range(4)]
    pdf = make.pdf([["Village Work", *page, f"Page {n}"] for n, page in enumerate(pages)])
    assert lines("a.pdf", pdf) == [" ".join(line for page in pages for line in page)]


def test_a_pdfs_lines_are_joined_where_they_were_full():
    text = ["Bread", "The baker warms the oven for", "Sunday and the holiday after", "it.", "Next"]
    assert paragraphs(text) == f"Bread\n{' '.join(text[1:4])}\nNext\n"
    assert paragraphs(["研究历史问", "题很重要。"]) == "研究历史问题很重要。\n"


def test_a_hyphen_stays_in_a_text_that_breaks_only_compounds():
    text = "a tea- cup of tea in a cup " * 10 + "and tulip- roots"
    assert mend_hyphens(text, typeset=True) == text


@pytest.mark.parametrize("item", ["a100000", "ab-12 c-3456 def-7", "abcde"])
def test_even_rows_of_ids_are_not_wrapped_prose(item):
    text = (" ".join([item] * (80 // len(item))) + "\n") * 20
    assert unwrap(text) == text


def test_wrapped_prose_without_punctuation_is_rejoined():
    text = " ".join(["the baker warms an oven before the village wakes"] * 40)
    assert unwrap(textwrap.fill(text, 70)) == text


@pytest.mark.parametrize("end", ["*END*THE SMALL PRINT!", "*END THE SMALL PRINT!"])
def test_an_old_gutenberg_header_goes(end):
    header = "Project Gutenberg's Etext of X\n***START**THE SMALL PRINT!**\n" + "Terms.\n" * 1500
    header += f"{end} FOR ETEXTS*Ver.04.29.93*END*\n\nThis etext was typed by\na volunteer\n\n"
    text = f"{header}The book.\n\nEnd of Project Gutenberg's Etext of X\n"
    assert "".join(books(text)).split() == ["The", "book."]


@pytest.mark.parametrize(
    "prose",
    [
        "From: the baker\nTo: the sailor\nSubject: bread\n\nIt is warm.\n",
        "From the hill at 10:30 we saw it.\nNote: it was far.\n",
        "03/04/2021, 09:10 - Went to market.\n04/04/2021, 10:00 - Stayed in.\n" * 3,
        "1:1 In the beginning\n1:2 And the earth\n1:3 And there was light\n",
        "usr/bin usr/lib and/or he/she new_york los_angeles ab_1\n" * 9,
        "@baker (at home), the bread is warm\n@sailor thanks\n",
        "Title: Bread\nPlace: Here\nStory: It rose.\n\n" * 5,
        "<3 the bread\n<b>so</b> warm\n",
        "A subtitle looks like this, with a number above it and its words below it:\n"
        "00:00:01,000 --> 00:00:02,000\nHello\n",
        "fastText wants __label__x on each line.\nThat is all.\n",
    ],
)
def test_prose_that_resembles_a_format_stays_prose(prose):
    assert opened("a.txt", prose)[1].name == "plain text"
