"""The routes. They run on the event loop, and leave all of a model's work to the lanes."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from coref_zoo.formats.json_text import dump_line
from coref_zoo.formats.source import quoted
from coref_zoo.inference.answers import Render
from coref_zoo.inference.resolver import Resolver
from coref_zoo.inference.results import Result
from coref_zoo.integrations._server import bodies, page, schema
from coref_zoo.integrations._server.jobs import Job, Reply
from coref_zoo.integrations._server.lanes import Lane
from coref_zoo.integrations._server.limits import Limits, Refusal
from coref_zoo.pretrained import SCHEME
from coref_zoo.version import VERSION

Model = Annotated[str | None, Query(description="One of /health's models; by default, the first")]

_HEADERS = {408: {"Connection": "close"}, 503: {"Retry-After": "1"}}
_ROUTES = "The routes are POST /predict, GET /health, GET /openapi.json and GET /."


def make_app(resolvers: Mapping[str, Resolver], lanes: Sequence[Lane], limits: Limits) -> FastAPI:
    # FastAPI's own pages of docs load their scripts from the network.
    app = FastAPI(title="coref_zoo", version=VERSION, docs_url=None, redoc_url=None)
    receiver, html = bodies.Receiver(limits), page.page_html(resolvers)

    async def answer(request: Request, model: str | None, render: Render) -> Response:
        body = await receiver.receive(request)
        if unknown := sorted(request.query_params.keys() - {"model"}):
            cure = "Only `model` is; put the others in the body."
            raise Refusal(400, f"{quoted(unknown[0])} is not a parameter of the address. {cure}")
        if len(request.query_params.getlist("model")) > 1:
            raise Refusal(400, "`model` is given more than once. Name one.")
        resolver = _chosen(resolvers, model)
        value, size = bodies.parse(body)
        del body  # a waiting request holds its text once
        if render is page.view:
            page.check(value)
        inputs = value if isinstance(value, list) else [value]
        if len(inputs) > limits.items:
            raise Refusal(413, f"The list is past the limit of {limits.items:,} inputs.")
        lane = next(lane for lane in lanes if size <= lane.longest)
        replies = await _replies(Job(resolver, inputs, size, render), lane, request)
        if isinstance(value, list):
            return _json(200, f"[{','.join(reply.json for reply in replies)}]\n")
        return _json(*replies[0])

    @app.post("/predict", responses=schema.RESPONSES, operation_id="predict")
    @app.post("/predict/", include_in_schema=False)  # few clients follow a redirect with a POST
    async def predict(request: Request, model: Model = None) -> Response:
        """Answers one input, or a list of them. In a list, a bad input fails alone."""
        return await answer(request, model, Result.to_json)

    @app.get("/health", operation_id="health")
    @app.head("/health", include_in_schema=False)
    async def health() -> schema.Health:
        waiting = {lane.name: len(lane) for lane in lanes}
        return schema.Health(status="ok", version=VERSION, models=list(resolvers), waiting=waiting)

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(html)

    @app.post("/view", include_in_schema=False)
    async def view(request: Request, model: Model = None) -> Response:
        """For the page alone."""
        return await answer(request, model, page.view)

    for kind in (Refusal, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    schema.describe_body(app.openapi(), "/predict")
    return app


def _chosen(resolvers: Mapping[str, Resolver], model: str | None) -> Resolver:
    """A request only ever picks among the loaded models."""
    for name, resolver in resolvers.items():
        if not model or model.removeprefix(SCHEME) == name.removeprefix(SCHEME):
            return resolver
    raise Refusal(404, f"The model {quoted(model)} is not served. Choose: {', '.join(resolvers)}.")


async def _replies(job: Job, lane: Lane, request: Request) -> list[Reply]:
    lane.submit(job)
    replies = asyncio.wrap_future(job.replies)
    departure = asyncio.ensure_future(request.receive())  # after the body, nothing else can come
    waited: list[asyncio.Future[Any]] = [replies, departure]
    await asyncio.wait(waited, return_when=asyncio.FIRST_COMPLETED)
    departure.cancel()
    if not replies.done():
        lane.abandon(job)
        raise ClientDisconnect
    return replies.result()


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return _json(error.status, dump_line({"error": str(error)}), _HEADERS.get(error.status))
    if isinstance(error, HTTPException):
        message = f"{error.detail}. {_ROUTES}"
        return _json(error.status_code, dump_line({"error": message}), error.headers)
    return Response(status_code=400)  # the client has left


def _json(status: int, text: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(text, status, headers, "application/json")
