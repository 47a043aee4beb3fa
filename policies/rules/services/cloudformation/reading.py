"""Reads an inline template, in JSON or YAML."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Final

from ....aws.services.cloudformation import CHANGE_SET, STACK, STACK_SET
from ....model import Kind, Value
from ....model.raw import Raw

MAX_BODY_BYTES: Final = 51_200
TEMPLATED: Final = Kind(STACK, STACK_SET, CHANGE_SET)


def template_of(body: Value) -> Value:
    """Absent if it cannot be read. In YAML every scalar is a text, and `!Ref a` is read as `{"Ref": "a"}`."""
    text = body.text()
    if text is None or body.json_error() is None:
        return body.json()
    return body.holding(_from_yaml(text) if len(text) <= MAX_BODY_BYTES else None)


@lru_cache(maxsize=4)
def _from_yaml(text: str) -> Raw:
    import yaml

    class Loader(yaml.BaseLoader):
        pass

    def function(loader: Loader, name: str, node: Any) -> Raw:
        read: Any = getattr(loader, f"construct_{node.id}")
        return {name if name in ("Ref", "Condition") else f"Fn::{name}": read(node)}

    Loader.add_multi_constructor("!", function)
    try:
        return yaml.load(text, Loader)
    except (yaml.YAMLError, RecursionError):
        return None
