"""What `w2v app` was started with. It runs Streamlit in its own process, so pages can read this."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from w2v_core.project import Project


@dataclass
class Options:
    classroom: bool = False
    teacher_key: str = field(default_factory=lambda: secrets.token_hex(12))
    project: "Project | None" = None  # every visitor starts from it
    vectors: Path | None = None
    vectors_limit: int = 100_000
    lesson_folders: tuple[Path, ...] = ()


OPTIONS = Options()


def serves_others() -> bool:
    from streamlit import config  # late, as `w2v app --help` needs no Streamlit

    local = config.get_option("server.address") in ("localhost", "127.0.0.1", "::1")
    return OPTIONS.classroom or not local
