"""The teacher's controls for the class as a whole. Those for a question are on Lessons."""

from html import escape
from urllib.parse import urljoin

import streamlit as st

from w2v_ui.classroom import live, school
from w2v_ui.classroom.lead import Lead
from w2v_ui.classroom.question import spreadsheet
from w2v_ui.classroom.room import Member, Room
from w2v_ui.server import network
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, share


def menu() -> None:
    """The Class button in the toolbar."""
    teacher = school.this_browser()
    if not (teacher and teacher.may_teach):
        return
    fold = st.popover(
        "Class", icon=":material/groups:", type="tertiary", key="class", on_change="rerun"
    )
    if fold.open:
        with fold:
            if teacher.room and teacher.teaches:
                _running(teacher.room)
            else:
                _not_running(teacher)


def start_button(key: str) -> None:
    """Only for a teacher who has no class just now."""
    teacher = school.this_browser()
    if not (teacher and teacher.may_teach) or teacher.teaches:
        return
    st.button(
        "Start a class",
        key=key,
        type="primary",
        icon=":material/groups:",
        on_click=school.start,
        args=(teacher,),
    )


def invitation(room: Room, place: str = "") -> None:
    """How to join, and how many have."""
    address = network.for_others(st.context.url or "")
    url = urljoin(address, f"{network.prefix()}/join/{room.code}")
    with st.container(gap="xxsmall", key=f"{place}invitation"):
        share.qr_code(url, "QR code to join the class")
        # It is copied from a projector by hand, so it breaks only at a slash, never in the code.
        parts = escape(url).replace("/join/", "<wbr>/join/")
        st.html(f"<p class='join-address'>{parts}</p>")
        live.part("here", place)
        if network.is_local(url):
            st.caption("This address works on this computer only.")


def _running(room: Room) -> None:
    picture, buttons = st.container(width=720).columns([5, 4], gap="medium")
    with picture:
        invitation(room, "menu_")
    with buttons:
        st.toggle(
            "Follow me",
            **controls.bound(
                "class_lead", bool(room.lead), lambda on: room.set_lead(Lead(me()) if on else None)
            ),
        )
        st.caption(
            "Brings everyone to your page and settings until you turn it off. "
            "Your files stay with you, and students get their own work back."
        )
        if room.question:
            st.button(
                "Take the question down", icon=":material/close:", wrap=True, on_click=room.withdraw
            )
        _download(room, "Download the tallies")
        with st.expander("End the class", type="compact"):
            st.caption("Its code stops working. You can still download the tallies.")
            st.button("End it now", on_click=room.end)


def _not_running(teacher: Member) -> None:
    with st.container(width=340):
        start_button("class_start")
        if teacher.taught:
            _download(teacher.taught, "Download the last class's tallies")
        with st.expander("Carry on a class from another browser", type="compact"):
            if code := st.text_input("Its code", key="class_code"):
                if room := school.find(code):
                    del st.session_state["class_code"]
                    school.teach(teacher, room)
                    me().choices.pop("lesson", None)  # for that of the open question
                    st.rerun()
                st.error("No class on this server has that code.")
        st.button(
            "Stop being a teacher here",
            help="For a shared computer. The teacher's link lets you in again.",
            type="tertiary",
            on_click=setattr,
            args=(teacher, "may_teach", False),
        )


def _download(room: Room, label: str) -> None:
    st.download_button(
        label,
        lambda: spreadsheet(room.questions),
        f"class-{room.code}.csv",
        "text/csv",
        icon=":material/download:",
        disabled=not room.questions,
        on_click="ignore",
    )
