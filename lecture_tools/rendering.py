"""Fill in the files in `templates/`. In HTML, whatever a person typed stays text."""

import re
from html import escape
from xml.etree import ElementTree

import jinja2
import mistune
from latex2mathml.converter import convert_to_element

from lecture_helpers.exercises.markup import inline
from lecture_tools.master import TEXT_STUB, without_markers

_LABEL = re.compile(rf"(?m)^\s*(\*\*Answer: [\w-]+\*\*|# Answer: [\w-]+|{TEXT_STUB})\s*$")


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def write_number(value: float) -> str:
    return f"{round(value, 4):.10g}"


def _unlabelled(source: str) -> str:
    """A cell without the lines that are there for the grader."""
    return _LABEL.sub("", without_markers(source)).strip("\n")


class _WithFormulas(mistune.HTMLRenderer):
    """Sets formulas as MathML, which needs no script."""

    def inline_math(self, latex: str, display: str = "inline") -> str:
        try:
            math = convert_to_element(latex[:2000], display=display)
        except Exception:  # the converter has an error of its own for each way to mistype
            return f"<code>{escape(latex)}</code>"
        for element in math.iter():
            for steering in ("href", "style", "class"):
                element.attrib.pop(steering, None)
        # The converter writes symbols as character references, which `tostring` then escapes.
        return re.sub(r"&amp;(#x\w+;)", r"&\1", ElementTree.tostring(math, encoding="unicode"))

    def block_math(self, latex: str) -> str:
        return self.inline_math(latex, "block")


_MARKDOWN = mistune.create_markdown(
    renderer=_WithFormulas(escape=True), hard_wrap=True, plugins=["table", "math"]
)
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("lecture_tools"),
    autoescape=jinja2.select_autoescape(),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(number=write_number, inline=inline, unlabelled=_unlabelled)
_TEMPLATES.filters["markdown"] = lambda source: _MARKDOWN(_unlabelled(source))
