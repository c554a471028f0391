"""The types of /openapi.json. They only describe: `Resolver` checks each input on its own."""

from typing import Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from coref_zoo.document import Span
from coref_zoo.inference.inputs import Input


class Mention(BaseModel):
    span: Span = Field(description="Tokens, end included")
    chars: Span = Field(description="Code points of `text`, end excluded")
    text: str
    cluster: int
    antecedent: Span | None
    probability: float
    source: str = Field(description='"model", or the name of the rule that made the link')


class Entity(BaseModel):
    cluster: int
    name: str | None
    aliases: list[str]
    type: Literal["person", "organization", "place", "other"] | None
    gender: str | None
    number: str | None
    count: int
    id: str | int | None = Field(description="That of the known entity that it is")


class Quotation(BaseModel):
    chars: Span
    text: str
    cluster: int | None = Field(description="The speaker's")
    speaker: str | None
    probability: float
    cue: str | None


class Edit(BaseModel):
    chars: Span
    text: str
    cluster: int
    probability: float


class Zero(BaseModel):
    before: int = Field(description="The next token")
    cluster: int | None
    probability: float
    first_zero: int = Field(description="`before` of the first zero of its chain")


class Passed(BaseModel):
    id: Any = None
    doc_key: Any = None
    meta: Any = None


class Answer(Passed):
    document: list[str] = Field(description="The tokens")
    clusters: list[list[Span]]
    mentions: list[Mention]
    text: str = Field(description="What `chars` counts in")
    sentence_starts: list[int]
    entities: list[Entity] = Field(description="One for each cluster")
    quotations: list[Quotation] = Field(description="In text order")
    edits: list[Edit] = Field(description="In text order, and never overlapping")
    resolved: str = Field(description="`text` with `edits` applied")
    language: str = Field(description="In which the text was read, as an ISO 639-1 code")
    model: str | None = Field(description="The one that answered")
    zeros: list[Zero] | None = Field(None, description="Only from a model that predicts them")
    top_spans: list[Span] | None = None
    antecedent_indices: list[list[int]] | None = None
    predicted_antecedents: list[int] | None = None


class Failure(Passed):
    error: str


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    models: list[str] = Field(description="The default first")
    waiting: dict[str, int] = Field(description="The requests in each lane's queue")


_FAILURES = {
    400: "The body is not JSON, or a parameter is unknown",
    404: "No such model is served",
    408: "The body came too slowly",
    413: "The body or the list is too long",
    415: "The body is compressed",
    422: "The one input is bad",
    500: "The model failed on the one input",
    503: "The queue is full; see Retry-After",
}
RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {"model": Answer | list[Answer | Failure], "description": "An answer for each input"},
    **{status: {"model": Failure, "description": why} for status, why in _FAILURES.items()},
}


def describe_body(openapi: dict[str, Any], path: str) -> None:
    """FastAPI describes only a body that it also checks, and would then fail a list as a whole."""
    schema = TypeAdapter(Input | list[Input]).json_schema(
        ref_template="#/components/schemas/{model}"
    )
    for definition in schema["$defs"].values():
        definition["additionalProperties"] = False
    openapi["components"]["schemas"].update(schema.pop("$defs"))
    body = {"required": True, "content": {"application/json": {"schema": schema}}}
    openapi["paths"][path]["post"]["requestBody"] = body
