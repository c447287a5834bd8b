"""The setting `start`: from random, from general English, or from an uploaded file of vectors."""

import io
from functools import partial

import streamlit as st

from w2v_core import english, formats
from w2v_core.corpus.corpus import Corpus
from w2v_core.start_file import ENGLISH, MOST_WORDS, RANDOM, StartFile
from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import Attachment
from w2v_ui.widgets import upload, waiting

FILE = "your file"
UPLOAD = "start"  # the name of the attachment until it has been read, and of the job that reads it
MOST_NUMBERS = 60_000_000  # a small gzipped file can hold a great many


class Uploaded:
    """The last file, which stays on offer while the visitor tries another start."""

    file: StartFile | None = None


def starts() -> dict[str, str]:
    """The visitor's choices, by their names."""
    uploaded, start = me().workspace.part(Uploaded), me().settings.start
    if isinstance(start, StartFile):
        uploaded.file = start
    files = {FILE: uploaded.file} if uploaded.file else {}
    return {RANDOM: RANDOM, ENGLISH: ENGLISH, **files}


def drop_zone(place: str) -> None:
    """`place` tells two zones on one page apart."""

    def attach(files: upload.Files) -> None:
        me().workspace.attachments[UPLOAD] = Attachment(*files[0])
        me().workspace.drops += 1

    upload.drop_zone(
        place + UPLOAD,
        "Vectors to start from",
        attach,
        help="word2vec text or binary, GloVe or fastText .vec, gzipped or not, of any dimension. "
        f"The first {MOST_WORDS:,} words are read, and nobody else sees them.",
    )


def read_upload() -> None:
    """A file that has just been dropped becomes the start. If it is refused, the last one stays."""
    workspace = me().workspace
    starts()  # so that a file which came with a project is remembered too
    if (file := workspace.attachments.get(UPLOAD)) is None:
        return
    steps = formats.read_vectors(io.BytesIO(file.content), file.name, MOST_WORDS, MOST_NUMBERS)
    job = me().job(UPLOAD, file, lambda: steps)
    with st.empty():
        waiting.follow(UPLOAD, "Reading vectors")
    del workspace.attachments[UPLOAD]
    me().jobs.drop(UPLOAD)
    if job.result is not None:
        workspace.dismiss_problems()
        workspace.change(start=StartFile(file.name, job.result))
    elif job.error:
        workspace.refusal = str(job.error)
    st.rerun()


def offer(corpus: Corpus) -> None:
    """A head start that suits the text's language. This may be drawn inside a fragment."""
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        if not english.is_english(corpus):
            st.caption(
                "This text does not look English. A vectors file in its language will serve as "
                "a head start.",
                width="content",
            )
            key = f"start_offer_{me().workspace.drops}"  # a new upload closes the fold
            with st.popover("Upload vectors", type="tertiary", key=key), st.container(width=440):
                drop_zone("offer_")
            if UPLOAD in me().workspace.attachments:
                st.rerun()  # the whole page, which reads it
            return
        # A callback, as a rerun that begins before this line is reached would lose the click.
        take = partial(me().change, start=ENGLISH)
        if st.button("Give it a head start", icon=":material/rocket_launch:", on_click=take):
            st.rerun()
        st.caption("Begin from general English, and let this text move the words.", width="content")
