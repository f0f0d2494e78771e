"""Code is chosen by mathematical property, so no curve's or family's name appears in the logic."""

import ast
import re

from pairsmith.resources import TEMPLATES
from pairsmith.spec.shipped import curve_names, family_names, toy_names

NAMES = "|".join(name.replace("_", "[-_]") for name in (*family_names(), *curve_names(), *toy_names()))
NAME = re.compile(rf"(?<![a-z0-9])(?:{NAMES})(?![a-z0-9])", re.IGNORECASE)
GENERATOR = TEMPLATES.parent / "generator"


def python_logic(source):
    """Identifiers, and strings of one word. Sentences are docstrings, help or messages, and may give examples."""
    for node in ast.walk(ast.parse(source)):
        yield from (value for _, value in ast.iter_fields(node) if isinstance(value, str) and " " not in value)


def template_logic(source):
    return [re.sub(r"\{#.*?#\}|/\*.*?\*/", "", source, flags=re.DOTALL)]


def names_in(texts):
    return [name for text in texts for name in NAME.findall(text)]


def test_the_search_finds_names_in_logic_only():
    assert names_in(python_logic('if curve.name == "BLS12-381" or is_bn(curve): "As on bn254."')) != []
    assert names_in(python_logic("def kss18_line(): pass")) == ["kss18"]
    assert names_in(python_logic('"""As on bn254."""')) == []
    assert names_in(template_logic('{# bn #}{% if family == "bw13" %}')) == ["bw13"]


def test_generator_and_templates_name_no_curve():
    found = {path: names_in(python_logic(path.read_text())) for path in GENERATOR.rglob("*.py")}
    found |= {path: names_in(template_logic(path.read_text())) for path in TEMPLATES.rglob("*.j2")}
    assert len(found) > 50
    assert {str(path): names for path, names in found.items() if names} == {}
