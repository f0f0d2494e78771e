import re
from pathlib import Path

import pytest

from pairsmith.curve.derive import derive_curve
from pairsmith.spec.load import parse_spec

PAGE = (Path(__file__).parents[2] / "docs/spec.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(("text", "k"), list(zip(EXAMPLES, (24, 12, 12, 12), strict=True)), ids=range(4))
def test_the_examples_are_valid(text, k):
    assert derive_curve(parse_spec(text)).k == k
