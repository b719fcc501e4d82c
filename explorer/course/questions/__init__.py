"""The question types. Each is one module here, with a template of its name in assets/templates/questions."""

import pkgutil
from importlib import import_module
from typing import Annotated, Any

from pydantic import PlainValidator

from explorer.course.questions.base import PartSpec
from explorer.course.specs import validated
from explorer.errors import InputError

TYPES = [module.name for module in pkgutil.iter_modules(__path__) if module.name != "base"]


def part_spec(data: Any) -> PartSpec:
    if not isinstance(data, dict) or (name := str(data.get("type")).lower()) not in TYPES:
        raise InputError(f"A question needs a type, which is one of {', '.join(TYPES)}.")
    kind: type[PartSpec] = import_module(f"{__name__}.{name}").SPEC
    return validated(kind, data, data["type"].place)


AnyPartSpec = Annotated[PartSpec, PlainValidator(part_spec)]
