"""What the API shows of a game is what its schema says."""

import json
from random import Random

import pytest
from jsonschema import Draft7Validator

from games.registry import all_games
from hall.api.schema import build_schema
from tests.fixtures.people import api_for

pytestmark = [pytest.mark.slow, pytest.mark.once]


def strict(schema):
    """Turn OpenAPI's dialect into JSON Schema, and allow no field that it does not name."""
    if isinstance(schema, list):
        return list(map(strict, schema))
    if not isinstance(schema, dict):
        return schema
    new = {key: strict(value) for key, value in schema.items()}
    if "properties" in new:
        new["additionalProperties"] = False
    return {"anyOf": [new, {"type": "null"}]} if new.get("nullable") else new


@pytest.mark.parametrize("key", [game.key for game in all_games()])
def test_real_views_fit_the_schema(key, playing, ana, ben):
    position = {"$ref": "#/components/schemas/LivePosition"}
    validator = Draft7Validator(position | {"components": strict(build_schema()["components"])})
    table, random = playing(key, ana, ben, mode="dealt"), Random(1)
    url, readers, answers = f"/api/v1/matches/{table.pk}/table/", [api_for(ana), api_for()], []
    for move in range(12):
        answers.append(readers[move % 2].get(url).json())
        offers = [(by, each.line) for by in (ana, ben) for each in table.shown_to(by).offers]
        by, line = random.choice([each for each in offers if "concede" not in each[1]])
        table.enter(line, by=by)
    table.enter("Ana: concede")
    answers.append(readers[0].get(url).json())
    for answer in answers:
        validator.validate(answer)
    with_a_card = next(text for text in map(json.dumps, answers) if '"card": {' in text)
    assert not validator.is_valid(json.loads(with_a_card.replace('"card": {', '"card": {"x": 1,')))
