"""Parse a cell into statements, and see which names they set and use."""

import ast
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

Statements = tuple[ast.stmt, ...]

_MAX_SYNTAX_ERRORS = 50
_STARTS_A_BLOCK = re.compile(r"(?!else\b|elif\b|except\b|finally\b)[^\s#)\]}]")
# These magics only wrap ordinary code, so the code is run without them.
_WRAPPER = re.compile(r"\A(?:\s*%%(?:time|capture|prun)\b.*)+|(?<![^\s=])%time +")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
warnings.filterwarnings("ignore", module="<cell>")
_remembered = lru_cache(maxsize=1024)  # a class has most of its cells in common
_dump = _remembered(ast.dump)


class Code(NamedTuple):
    """A cell as plain Python, the statements that parse, and the lines that do not."""

    text: str
    statements: Statements
    broken: tuple[int, ...] = ()

    def only(self, is_kept: Callable[[ast.stmt], object]) -> "Code":
        return self._replace(statements=tuple(filter(is_kept, self.statements)))

    def without(self, other: "Code") -> "Code":
        known = set(map(_dump, other.statements))
        return self.only(lambda statement: _dump(statement) not in known)


@_remembered
def parse(source: str) -> Code:
    """Parse a cell. A syntax error costs the top-level block that holds it, not the whole cell."""
    broken: list[int] = []
    try:
        text = TransformerManager().transform_cell(_WRAPPER.sub("", source))
    except (SyntaxError, RuntimeError):
        text = source
    lines = text.split("\n")
    while len(broken) < _MAX_SYNTAX_ERRORS:
        try:
            return Code(text, tuple(ast.parse("\n".join(lines), "<cell>").body), tuple(broken))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            broken.append(at + 1)
            starts = [i for i, line in enumerate(lines) if _STARTS_A_BLOCK.match(line)]
            if isinstance(error, IndentationError) and at in starts:
                at -= 1  # the fault is the empty block above
            first = max((i for i in starts if i <= at), default=0)
            last = min((i for i in starts if i > at), default=len(lines))
            lines[first:last] = [""] * (last - first)
        except (RecursionError, MemoryError):
            break
    return Code(text, (), tuple(broken) or (1,))


def walk(nodes: Iterable[ast.AST], closed: tuple[type, ...] = ()) -> Iterator[ast.AST]:
    """Every node, but none inside those of the `closed` kinds."""
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, closed):
            waiting += ast.iter_child_nodes(node)


def functions(*statements: ast.AST) -> set[str]:
    """Global names set by `def` or `class`."""
    return {node.name for node in walk(statements, _SCOPES) if isinstance(node, _DEFINITIONS)}


@_remembered
def imports(*statements: ast.AST) -> set[str]:
    """Global names set by `import`."""
    aliases = (node for node in walk(statements, _SCOPES) if isinstance(node, ast.alias))
    return {alias.asname or alias.name.partition(".")[0] for alias in aliases}


@_remembered
def changed(*statements: ast.AST) -> set[str]:
    """Global names that are set, or may be altered in place: `x[0] = 1`, `x.sort()`."""
    names = functions(*statements) | imports(*statements)
    for node in walk(statements, _SCOPES):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            if not isinstance(node := node.value.func, ast.Attribute):
                continue
        elif not isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            names.add(node.id)
    return names


@_remembered
def used(*statements: ast.AST) -> set[str]:
    """Every name that is mentioned, inside functions too. `verify("week1.k")` mentions `k`."""
    names = set()
    for node in walk(statements):
        match node:
            case ast.Name(name):
                names.add(name)
            case ast.Constant(str(text)) if re.fullmatch(r"\w+\.\w+", text):
                names.add(text.partition(".")[2])
    return names


@_remembered
def assigned(*statements: ast.AST) -> set[str]:
    """Every name that is given a meaning, inside functions too."""
    names = set()
    for node in walk(statements):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
                names.add(name)
            case ast.alias():
                names |= imports(node)
            case _ if hasattr(node, "name"):  # as in def, class and except
                names.add(node.name)
    return names
