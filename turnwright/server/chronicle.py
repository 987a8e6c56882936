"""The chronicle's pages. A saved site has the same ones as the server, with another frame and other links."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from importlib.resources import files
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace

from turnwright.commands.chronicle.chapters import Chronicle
from turnwright.common.frozen import Frozen
from turnwright.common.media_types import PICTURE_SUFFIXES, picture_type
from turnwright.reports.model import Block, Picture, with_each
from turnwright.server.fragments import as_html
from turnwright.server.templating import environment

STYLE_SHEET = "chronicle.css"
# What a saved site may hold besides its style sheet, as patterns for `Path.glob`.
SITE_FILES = ("index.html", "turn-[0-9]*.html", "nation-[0-9]*.html", "pictures/" + "[0-9a-f]" * 16 + ".*")


class Links(Frozen):
    contents: str
    turn: Callable[[str], str]
    nation: Callable[[str], str]
    flag: Callable[[str], str]


def site_files(whole: Chronicle) -> Iterator[tuple[str, bytes]]:
    """Each file of a static site, with its path. Pages are numbered, so that any name makes a safe one."""
    contents, pictures = whole.contents, _Pictures()
    turns = {each["turn"]: f"turn-{n}.html" for n, each in enumerate(contents["turns"], 1)}
    nations = {each["power"]: f"nation-{n}.html" for n, each in enumerate(contents["nations"], 1)}
    flags = {power: pictures.add(data) for power, data in whole.flags.items()}
    links = Links("index.html", turns.__getitem__, nations.__getitem__, flags.__getitem__)
    templates = environment()

    def page(name: str, **values: Any) -> bytes:
        template = templates.get_template(f"chronicle/{name}.html")
        shared = {"frame": "chronicle/saved.html", "link_to": links, "contents": contents, "as_html": as_html}
        return template.render(**shared, **values).encode()

    documents, own = files("turnwright.reports.formats") / "page.css", files(__package__) / "static"
    yield STYLE_SHEET, documents.read_bytes() + b"\n" + (own / "chronicle" / STYLE_SHEET).read_bytes()
    yield links.contents, page("contents")
    for nation in contents["nations"]:
        stories = [story for story in whole.stories if story["power"] == nation["power"]]
        yield nations[nation["power"]], page("nation", nation={**nation, "stories": stories})
    yield from pictures.take_new()
    for chapter in whole.chapters:
        account = replace(chapter["account"], blocks=with_each(chapter["account"].blocks, pictures.linked))
        yield turns[chapter["turn"]], page("chapter", chapter={**chapter, "account": account})
        yield from pictures.take_new()


class _Pictures:
    """A site's pictures, each in one file however many pages show it."""

    def __init__(self) -> None:
        self._paths: set[str] = set()
        self._new: list[tuple[str, bytes]] = []

    def add(self, data: bytes) -> str:
        path = f"pictures/{sha256(data).hexdigest()[:16]}{PICTURE_SUFFIXES.get(picture_type(data) or '', '')}"
        if path not in self._paths:
            self._paths.add(path)
            self._new.append((path, data))
        return path

    def take_new(self) -> list[tuple[str, bytes]]:
        new, self._new = self._new, []
        return new

    def linked(self, block: Block) -> Block:
        """A picture then points to its file, and not to the server."""
        if isinstance(block, Picture):
            return Picture(block.text, address=self.add(block.data) if block.data else "")
        return block


def zipped(whole: Chronicle) -> Iterator[bytes]:
    """The site as a ZIP file."""
    with TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for path, data in site_files(whole):
                archive.writestr(path, data)
        file.seek(0)
        yield from iter(lambda: file.read(1 << 16), b"")
