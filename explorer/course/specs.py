"""The mappings in a course's files, checked by pydantic, with its complaints put in an author's terms."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from explorer.course.sources import CourseError, Place, Written, unknown
from explorer.course.yaml_reading import Mapping, read_yaml
from explorer.errors import quoted

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
AnyCase = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True, defer_build=True)
    _source: Mapping

    @model_validator(mode="wrap")
    @classmethod
    def _remember_source(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(data, Mapping):
            return validate(data)
        if strays := [key for key in data if key not in cls.model_fields]:
            raise CourseError(*((key.place, unknown("key", key, list(cls.model_fields))) for key in strays))
        spec = validate(data)
        spec._source = data
        return spec

    @property
    def place(self) -> Place:
        return self._source.place

    def place_of(self, key: str) -> Place:
        return self._source.places[key]


def read_spec[SpecT: Spec](kind: type[SpecT], text: Written) -> SpecT:
    return validated(kind, read_yaml(text), text.place)


def validated[SpecT: Spec](kind: type[SpecT], data: Any, place: Place) -> SpecT:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        faults = [
            fault for details in error.errors(include_url=False) for fault in _faults(details, data, place)
        ]
        raise CourseError(*faults) from None


def _faults(details: ErrorDetails, data: Any, place: Place) -> list[tuple[Place, str]]:
    if isinstance(inner := details.get("ctx", {}).get("error"), CourseError):
        return inner.faults
    key = ""
    for step in details["loc"]:
        place = getattr(data, "place", place)
        if isinstance(step, str) and step != "[key]":
            key = step
        if isinstance(data, Mapping) and isinstance(step, str) and step in data.places:
            place, data = data.places[step], data[step]
        elif isinstance(data, list) and isinstance(step, int):
            data = data[step]
            place = getattr(data, "place", place)
    return [(place, _explain(details, key))]


def _explain(details: ErrorDetails, key: str) -> str:
    match details["type"]:
        case "missing" if key == "board":
            kind = details["input"]["type"].lower()
            return f"board is missing. A {kind} part needs its own board, even if the exercise has one."
        case "missing":
            return f"{key} is missing."
        case "list_type":
            return f"{key} must be a list: [one, two], or each entry on a line that starts with a dash."
        case "string_pattern_mismatch" if details["loc"][-1] == "[key]":
            return f"{quoted(key)} cannot be used. A variable is one word, and a label is one or two letters."
        case "string_pattern_mismatch":
            return f"{key} must be made of lower-case letters, digits and hyphens."
        case "model_type" | "dict_type":
            return f"{key or 'The file'} must be made of lines like key: value."
        case _:
            return f"{key}: {details['msg'].removeprefix('Value error, ')}".removeprefix(": ")
