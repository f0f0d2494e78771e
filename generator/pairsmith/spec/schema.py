"""The spec's JSON Schema, for editors. `python -m pairsmith.spec.schema > docs/spec.schema.json` renews it."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from pairsmith.spec.model import Spec


class _Generator(GenerateJsonSchema):
    """A key is optional by being absent, so there are no nulls and no defaults."""

    def nullable_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_text() -> str:
    schema = Spec.model_json_schema(schema_generator=_Generator)
    return json.dumps({"$schema": _Generator.schema_dialect, **schema, "title": "pairsmith spec"}, indent=2) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
