import random
import shutil
import subprocess

import pytest

from pairsmith.emit.text import c_comment

PIECES = ["*", "/", "*/", "/*", "//", "?", "??/", "\\", "\n", "\r", "\0", "\f", "\u2028", "\u202e", "\ud800", " ", "-"]


@pytest.mark.parametrize("language", ["c", "assembler-with-cpp"])
@pytest.mark.parametrize("compiler", ["clang", "gcc"])
def test_no_text_can_leave_a_comment(compiler, language):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    rng = random.Random(0)
    pieces = [*PIECES, "escaped", "x" * 112, "x" * 113]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(8))) for _ in range(3000)]
    source = "".join(f"{c_comment(text)}\nmark\n" for text in texts)
    command = [compiler, "-E", "-P", "-trigraphs", "-Wall", "-Werror", "-x", language, "-"]
    done = subprocess.run(command, input=source.encode(), capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.split() == [b"mark"] * len(texts)


def test_plain_text_is_kept_and_wrapped():
    assert c_comment("r = a b.") == "/* r = a b. */"
    lines = c_comment("word " * 100).splitlines()
    assert max(map(len, lines)) <= 120
    assert sum(line.count("word") for line in lines) == 100
