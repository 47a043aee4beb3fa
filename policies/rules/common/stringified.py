"""Recognises what is left when a program turns an Output, a promise or an object into text."""

import re
from typing import Final, NamedTuple

from ...model.raw import DYNAMIC_REFERENCE


class Residue(NamedTuple):
    clue: str
    """Text that the pattern's matches hold. Looking for it first keeps the usual case fast."""
    pattern: str
    what: str
    fix: str
    certain: bool = True


_PYTHON: Final = "Build the text with Output.format, Output.concat, Output.json_dumps or .apply"
_NODE: Final = "Build the text with pulumi.interpolate, pulumi.jsonStringify or .apply"
_DOTNET: Final = "Build the text with Output.Format, Output.JsonSerialize or .Apply"
_JAVA: Final = "Build the text with Output.format or .applyValue"
_GO: Final = "Build the text with pulumi.Sprintf, pulumi.JSONMarshal or ApplyT"
_AWAIT: Final = "Await it, or wrap it in an Output and use apply"

# Inside JSON text, quotes and angle brackets may be escaped, so the patterns leave room for that.
RESIDUES: Final = (
    Residue(
        "Output",
        r"Calling __str__ on an Output|<pulumi\.output\.Output object at 0x",
        "a Python Output",
        _PYTHON,
    ),
    Residue("Output", r"Calling \[to(String|JSON)\] on an \[Output", "a Node.js Output", _NODE),
    Residue(
        "Output",
        r"Calling .{1,6}ToString.{1,6} on an .{0,6}Output|Pulumi\.Output(`|\\u0060)1\[",
        "a .NET Output",
        _DOTNET,
    ),
    Residue(
        "Output", r"Calling .{1,6}toString.{1,6} on an .{0,6}Output|\.OutputInternal@[0-9a-f]", "a Java Output", _JAVA
    ),
    Residue("Output", r"%![a-z]\(\*(internal|pulumi)\.OutputState=|\{OutputState:0x", "a Go Output", _GO),
    Residue(
        "0x", r"%![a-z]\(\*[a-z]{3,7}[0-9]{0,2}=0x", "a Go pointer", "Dereference it, or call .Elem() on its Output"
    ),
    Residue("0x", r"(?<![ =])\{0x[0-9a-f]{10,12}\}", "a Go Output", _GO, certain=False),
    Residue("0x", r"<coroutine object [\w.<>]{1,200} at 0x", "a Python coroutine", _AWAIT),
    # Scripts compare with these two, as in `x === "[object Object]"`.
    Residue("[object ", r"\[object Promise\]", "a JavaScript promise", _AWAIT, certain=False),
    Residue(
        "[object ",
        r"\[object Object\]",
        "a JavaScript object",
        "Use one of its properties, or pulumi.jsonStringify",
        certain=False,
    ),
)


def residue(text: str) -> Residue | None:
    if "Output" not in text and "0x" not in text and "[object " not in text:
        return None
    for found in RESIDUES:
        if found.clue in text and re.search(found.pattern, text):
            is_script = found.clue == "[object " and any(word in text for word in ("toString", "==", "!="))
            return None if is_script else found
    return None


def stands_in(text: str) -> bool:
    """Whether the text is not the value to judge: it holds a residue, or a dynamic reference that AWS may resolve."""
    return DYNAMIC_REFERENCE in text or residue(text) is not None
