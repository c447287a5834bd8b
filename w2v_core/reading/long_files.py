"""Files too long to hold, read from disk once. Their text is handed on, and none of it is kept."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from io import BufferedReader
from itertools import chain
from pathlib import Path

from w2v_core.errors import Busy, InputError
from w2v_core.reading import portions
from w2v_core.reading.archives import DAMAGE, DAMAGED
from w2v_core.reading.documents import MAX_BYTES, MEGABYTE, Document, FileReport, Reading
from w2v_core.reading.files import Found, check_columns, collect, read_files
from w2v_core.reading.options import ReadingOptions
from w2v_core.reading.unpacking import Swelling, members
from w2v_core.steps import finish


class LongFiles:
    def __init__(self, files: Sequence[tuple[str, Path]], options: ReadingOptions) -> None:
        self.files, self.options = files, options
        self._found: list[Found] = []
        self._problems: list[str] = []
        self._blank = cache(partial(Document, ""))  # one for all the documents of a label

    def texts(self) -> Iterator[tuple[list[str], float]]:
        """Some documents' texts at a time, each time with the share of the files read so far."""
        sizes = [path.stat().st_size for _, path in self.files]
        done, total = 0, sum(sizes) or 1
        for (name, path), size in zip(self.files, sizes, strict=True):
            swelling = Swelling(name, size)
            with path.open("rb", buffering=0) as file:
                try:
                    for member, stream in members(name, file):
                        for documents in self._read(member, stream, swelling):
                            yield [text for text, _ in documents], (done + file.tell()) / total
                except DAMAGE:
                    if swelling.unpacked:  # a part has been handed on, and must not pass for all
                        raise InputError(f"{name}: {DAMAGED}") from None
                    self._problems.append(f"{name}: {DAMAGED}")
            done += size

    def reading(self) -> Reading:
        """After `texts`: what was read and left out. Its documents have labels, and no text."""
        names = [name for name, _ in self.files]
        return collect(names, self._found, self._problems, self.options, digest="")

    def _read(
        self, name: str, stream: BufferedReader, swelling: Swelling
    ) -> Iterator[list[Document]]:
        def block(size: int = portions.PORTION) -> bytes:
            swelling.add(len(data := stream.read(size)))
            return data

        head, options = block(), self.options.of(name)
        try:
            format = stream.peek(1) and portions.format_in_portions(name, head, options)
        except InputError:
            format = None  # it may be an archive, or else the usual reader will say what is wrong
        if not format:
            data = head + block(MAX_BYTES + 1 - len(head))
            documents = self._read_whole(name, data)
            # A Word file is itself packed.
            swelling.add(max(sum(len(text) for text, _ in documents) - len(data), 0))
            yield documents
            return
        report, blanks = FileReport(name, format.name), []
        try:
            blocks = chain([head], iter(block, b""))
            for documents in portions.read_portions(blocks, report, format, options):
                if len(self.files) == 1 and not self._found:
                    check_columns([report], self.options)  # now, and not after a gigabyte
                blanks += [self._blank(label) for _, label in documents]
                report.characters += sum(len(text) for text, _ in documents)
                yield documents
        except InputError as error:
            raise InputError(f"{name}: {str(error).removeprefix(f'{name}: ')}") from None
        report.documents = len(blanks)
        self._found.append((report, blanks))

    def _read_whole(self, name: str, data: bytes) -> list[Document]:
        try:
            if len(data) > MAX_BYTES:
                raise InputError(
                    f"{name}: it is over {MAX_BYTES // MEGABYTE} MB, and only plain text, JSON "
                    "Lines and CSV may be. Save it as one of those, or as several files."
                )
            own = ReadingOptions(per_file=((name, self.options.of(name)),))
            reading = finish(read_files([(name, data)], own))
        except Busy:
            raise
        except InputError as error:
            self._problems.append(str(error))
            return []
        self._problems += reading.problems
        for report, start in zip(reading.files, reading.starts, strict=False):
            report.table, report.rows = None, ()
            documents = reading.documents[start : start + report.documents]
            self._found.append((report, [self._blank(label) for _, label in documents]))
        return reading.documents
