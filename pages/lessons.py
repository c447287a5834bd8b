"""Lessons: commit to a prediction, see the real experiment, then read why."""

from w2v_ui import shell
from w2v_ui.lessons import contents, stages

shell.enter()

name, lesson = contents.choose()
if lesson and contents.notebook().predictions.get(lesson) is None:
    stages.ask(name, lesson)
elif lesson:
    stages.reveal(name, lesson)
