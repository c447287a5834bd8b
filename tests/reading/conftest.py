"""Small files of each format, made from nothing."""

import io
import zipfile
from types import SimpleNamespace
from xml.sax.saxutils import escape

import pypdf
import pytest
from pypdf.generic import ContentStream, DictionaryObject, NameObject

OFFICE = "http://schemas.openxmlformats.org"
RELATIONS = f"{OFFICE}/officeDocument/2006/relationships"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def relations(kind, targets):
    listed = "".join(
        f'<Relationship Id="r{n}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for n, target in enumerate(targets)
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{listed}</Relationships>'


def package(main, members):
    types = f'<Types xmlns="{OFFICE}/package/2006/content-types"/>'
    root = relations("officeDocument", [main])
    return zipped({"[Content_Types].xml": types, "_rels/.rels": root, **members})


def docx(paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>" for text in paragraphs)
    space = f"{OFFICE}/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return package("word/document.xml", {"word/document.xml": document})


def xlsx(sheets, stray=None):
    """`sheets` maps names to rows. `stray` is the address of one more cell, far from the rest."""

    def cell(address, value):
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{address}"><v>{value}</v></c>'

    space = f'xmlns="{OFFICE}/spreadsheetml/2006/main" xmlns:r="{RELATIONS}"'
    members = {}
    for n, rows in enumerate(sheets.values()):
        data = "".join(
            f"<row>{''.join(cell(f'{c}{r}', v) for c, v in zip('ABCDEF', row, strict=False))}</row>"
            for r, row in enumerate(rows, 1)
        )
        data += f"<row>{cell(stray, 1)}</row>" if stray else ""
        members[f"xl/sheet{n}.xml"] = (
            f"<worksheet {space}><sheetData>{data}</sheetData></worksheet>"
        )
    listed = "".join(f'<sheet name="{s}" sheetId="{n}" r:id="r{n}"/>' for n, s in enumerate(sheets))
    members["xl/_rels/workbook.xml.rels"] = relations("worksheet", [m[3:] for m in members])
    members["xl/workbook.xml"] = f"<workbook {space}><sheets>{listed}</sheets></workbook>"
    return package("xl/workbook.xml", members)


def epub(paragraphs):
    body = "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book.opf"/>'
            "</rootfiles></container>",
            "book.opf": '<package><manifest><item id="a" href="a.xhtml" media-type="application/'
            'xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>',
            "a.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>',
        }
    )


def pdf(pages, password=None):
    """Each page is a list of lines, or None for a scanned one."""
    from PIL import Image

    def names(**values):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})

    writer = pypdf.PdfWriter()
    for lines in pages:
        if lines is None:
            scan = io.BytesIO()
            Image.effect_noise((1200, 1600), 50).save(scan, "PDF", resolution=150, quality=5)
            writer.append(scan)
            continue
        page = writer.add_blank_page(600, 800)
        font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
        font = names(**{key: NameObject(value) for key, value in font.items()})
        page[NameObject("/Resources")] = names(Font=names(F=font))
        content = ContentStream(None, writer)
        shown = " ".join(f"({line}) Tj T*" for line in lines)
        content.set_data(f"BT /F 11 Tf 14 TL 50 750 Td {shown} ET".encode())
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()


@pytest.fixture(scope="session")
def make():
    return SimpleNamespace(zip=zipped, docx=docx, xlsx=xlsx, epub=epub, pdf=pdf)
