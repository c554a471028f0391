import json

import pytest

from coref_zoo.inference.answers import answers
from coref_zoo.inference.inputs import INPUT_KEYS
from coref_zoo.inference.resolver import Resolver
from tests.server.helpers import TEXT, FakeLinker, served


@pytest.fixture(scope="module")
def client():
    with served({"zoo://en": FakeLinker(), "runs/мой": FakeLinker("ru")}, body=50_000) as client:
        yield client


def test_a_list_is_answered_as_by_predict_and_a_bad_item_fails_alone(client):
    inputs = [
        {"text": TEXT, "id": 7, "meta": {"half": "\ud800"}},
        {"text": 5, "id": "bad"},
        None,
        TEXT,
        {"text": "Boom"},
        {"sentences": [TEXT.split()], "edit_threshold": 1},
        {"text": ""},
    ]
    status, found = client.ask(inputs)
    assert (status, found) == (200, list(answers(Resolver(FakeLinker()), inputs)))
    assert ["error" in one for one in found] == [False, True, True, True, True, False, False]
    assert found[0]["clusters"] == [[[0, 0], [5, 5]]]
    assert [client.ask(inputs[n]) for n in (0, 1, 4)] == [
        (200, found[0]),
        (422, found[1]),
        (500, found[4]),
    ]
    assert client.ask([]) == (200, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_whatever_its_encoding_and_content_type(client, encoding):
    body = '{"text": "Вера ушла.", "meta": [NaN, 1e999, 0.5]}\r\n'.encode(encoding)
    _, answer = client.ask(body, headers={"Content-Type": "application/x-www-form-urlencoded"})
    assert (answer["text"], answer["meta"]) == ("Вера ушла.", [None, None, 0.5])


@pytest.mark.parametrize(
    ("body", "path", "status", "cause"),
    [
        (b"", "/predict", 400, "empty"),
        (TEXT, "/predict", 400, "not JSON"),
        ('{"text": "a"}\n{"text": "b"}', "/predict", 400, "line 2"),
        ('{"text": "Вера"}'.encode("cp1251"), "/predict", 400, "UTF-8"),
        pytest.param("[" * 20_000, "/predict", 400, "nested", id="deep"),
        ('"Nora left."', "/predict", 422, "not a JSON object"),
        ({"text": TEXT, "edit_threshold": 2}, "/predict", 422, "edit_threshold"),
        ({"text": TEXT, "scheme": "gum"}, "/predict", 422, "scheme"),
        ({"text": TEXT, "treshold": 0.9}, "/predict/", 422, "'treshold' is not a key"),
        ('{"text": "a", "text": "b"}', "/predict", 400, "'text' is given twice"),
        ({"text": TEXT}, "/predict?model=ru&model=en", 400, "more than once"),
        ({"text": TEXT}, "/predict?threshold=0.5", 400, "'threshold' is not a parameter"),
        ({"text": TEXT}, "/predict?model=zoo://ru", 404, "Choose: zoo://en, runs/мой"),
        ({"text": "word " * 10_000}, "/predict", 413, "50,000 bytes"),
        (iter([b" " * 10_000] * 6), "/predict", 413, "50,000 bytes"),  # with no stated length
        ([{}] * 1001, "/predict", 413, "1,000 inputs"),
        (None, "/predict", 405, "POST /predict"),
        (None, "/docs", 404, "/openapi.json"),
    ],
)
def test_a_bad_request_is_told_its_cause(client, body, path, status, cause):
    found, answer = client.ask(body, path)
    assert found == status and cause in answer["error"]


def test_a_client_that_closes_its_connections_hears_of_a_body_far_too_large(client):
    assert client.ask(b" " * 10_000_000, headers={"Connection": "close"})[0] == 413


def test_a_compressed_body_is_named(client):
    assert client.ask(b"\x1f\x8b", headers={"Content-Encoding": "gzip"})[0] == 415


def test_the_model_is_chosen_by_name():
    first, second = FakeLinker(), FakeLinker()
    with served({"zoo://en": first, "en-books": second}) as client:
        for query in ("", "?model=en", "?model=zoo://en", "?model=zoo%3A%2F%2Fen-books"):
            assert client.ask({"text": TEXT}, f"/predict{query}")[0] == 200
        assert client.ask(path="/health")[1]["models"] == ["zoo://en", "en-books"]
    assert (len(first.batches), len(second.batches)) == (3, 1)


def test_the_server_outlives_a_model_that_fails_as_a_whole(client):
    assert client.ask({"text": "Crash"})[0] == 500
    assert client.ask({"text": TEXT})[0] == 200


def test_the_schema_describes_a_real_answer(client):
    from coref_zoo.integrations._server.schema import Answer

    inputs = {"text": TEXT, "id": 1, "doc_key": 3, "meta": 2, "details": True, "edit_threshold": 0}
    _, answer = client.ask(inputs)
    assert answer["edits"]
    assert Answer.model_validate(answer).model_dump(mode="json", exclude_unset=True) == answer

    _, openapi = client.ask(path="/openapi.json")
    schemas, operation = openapi["components"]["schemas"], openapi["paths"]["/predict"]["post"]
    assert schemas["Input"]["properties"].keys() == INPUT_KEYS.keys()
    assert schemas["Answer"]["properties"].keys() == answer.keys() | {"zeros"}
    assert schemas["Failure"]["properties"].keys() == client.ask(inputs | {"text": 5})[1].keys()
    assert "schemas/Input" in json.dumps(operation["requestBody"])
    assert "schemas/Answer" in json.dumps(operation["responses"]["200"])
    named = {part.split('"')[0] for part in json.dumps(openapi).split("#/components/schemas/")[1:]}
    assert named == schemas.keys()
