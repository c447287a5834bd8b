"""Lessons: commit to a prediction, see the real experiment, then read why."""

from w2v_ui import shell
from w2v_ui.lessons import contents, stages, voting

shell.enter()

name, lesson = contents.choose()
if lesson and not voting.takes_over(name, lesson):
    if lesson in contents.notebook().predictions:
        stages.reveal(name, lesson)
    else:
        stages.ask(name, lesson)
