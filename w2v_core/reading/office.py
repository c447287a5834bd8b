"""Word, OpenDocument, RTF, PowerPoint and EPUB files to their text, a paragraph a line."""

from typing import Any

from w2v_core.errors import InputError
from w2v_core.reading.markdown import markdown_text
from w2v_core.steps import Progress, Steps

ENCRYPTED = "it is encrypted. Save a copy without the password."
DAMAGED = "it is damaged, or is not really {}. Save it again, or as plain text."


def office_text(data: bytes, kind: Any) -> Steps[str]:
    import anydoc

    yield Progress(0, f"Reading the {kind.upper()}")
    try:
        markdown = anydoc.to_markdown_bytes(data, kind, ocr="reject")  # OCR would send it away
    except anydoc.EncryptedError:
        raise InputError(ENCRYPTED) from None
    except anydoc.ResourceLimitError:
        raise InputError("it is too large or complex to unpack. Save it as plain text.") from None
    except anydoc.ConvertError:
        raise InputError(DAMAGED.format(kind.upper())) from None
    return (yield from markdown_text(markdown))
