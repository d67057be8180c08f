"""A page of the site: its parts with their links and pictures in place, and its words."""

import os
import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from PIL import Image

from lecture_helpers.files import save
from lecture_tools.site.parts import Part, parse, relink


class Page:
    """`source` is its file in a working folder. `opening` is the first paragraph, as text."""

    def __init__(self, source: Path, site: Path, parts: Iterable[Part]) -> None:
        self.source, self.site = source, site
        self.name = source.stem if source.suffix == ".ipynb" else source.parent.name
        self.parts = [p._replace(html=self._unpack(relink(p.html, self._address))) for p in parts]
        prose = parse("".join(p.html for p in self.parts if p.is_prose and not p.answers))
        self.title = prose.h1.get_text() if prose.h1 else self.name
        self.opening = prose.p.get_text() if prose.p else ""
        self.headings = prose.select("h2[id], h3[id]")

    def _address(self, link: str) -> str | None:
        """Where a link leads: to a page, or else to a download."""
        work, file = self.source.parents[1], Path(os.path.normpath(self.source.parent / link))
        if file.suffix == ".ipynb" and not file.is_file():
            return None  # it is not out
        if not (file.is_relative_to(work) and file.is_file()):
            raise ValueError(f"{self.source.name} refers to {link}, which is not in the course.")
        if file.parent == work / "notebooks" and file.suffix == ".ipynb":
            return quote(f"{file.stem}.html")
        if file == work / "data" / "README.md":
            return "data.html"
        name = Path("course", file.relative_to(work))
        save(self.site / name, file.read_bytes())
        return quote(name.as_posix())

    def _unpack(self, html: str) -> str:
        """Move each picture that is inside the page to a file, which loads as the reader nears."""
        page = parse(html)
        for tag in page.select("[src^='data:image/png;base64'], [src^='data:image/jpeg;base64']"):
            content = b64decode(str(tag["src"]).partition(",")[2])
            image = Image.open(BytesIO(content))
            name = f"pictures/{sha256(content).hexdigest()[:16]}.{image.format}".lower()
            save(self.site / name, content)
            tag["style"] = f"aspect-ratio: {image.width}/{image.height}"  # so that nothing jumps
            tag.attrs = {"width": str(image.width), **tag.attrs, "src": name, "loading": "lazy"}
        return str(page)

    def sections(self) -> Iterator[dict[str, str]]:
        """The address, heading and words of each section, for the search."""
        html = "".join(part.html if part.is_prose else part.code for part in self.parts)
        for section in map(parse, filter(None, re.split(r"(?=<h[123] id=)", html))):
            found = {"address": f"{self.name}.html", "page": self.title, "heading": self.title}
            if heading := section.select_one("h1[id], h2[id], h3[id]"):
                found["address"] += f"#{heading['id']}"
                found["heading"] = heading.extract().get_text()
            yield found | {"text": " ".join(section.get_text().split())}
