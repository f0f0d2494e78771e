import re

from pairsmith.emit.prune import Uses, prune

SOURCE = """\
/* Stays, as it belongs to no definition. */

/* A table; only_in_a_comment is no use. */
static const int table[2] = {
    1, 2
};

static const char *const unused_text = "a;b";

/* Goes with its function,
 * both lines. */
static int only_in_a_comment(void)
{
    return only_in_a_comment();
}

static inline int leaf(int a,
                       int b)
{
    if (a) {
        return table[b];
    }

#if 1
    return generated(b);
#endif
}

static int called_by_generated(void)
{
    return 1;
}

static int only_tested(void)
{
    return 2;
}

static int leaf_2(void)
{
    return 3;
}

static int state;

int public_function(void)
{
    return leaf(state, 1);
}
"""


def pruned(*tested):
    uses = Uses(SOURCE, lambda name: ["called_by_generated"] if name == "generated" else [])
    used = uses.reached_from(uses.roots)
    return prune(SOURCE, used, uses.reached_from([*used, *tested]), "UNUSED")


def test_only_what_public_code_reaches_stays():
    kept = re.findall(r"^static [^=(;[]*?(\w+) ?[=(;[]", pruned(), re.MULTILINE)
    assert kept == ["table", "leaf", "called_by_generated", "state"]
    assert "both lines" not in pruned()
    assert 'b"' not in pruned()


def test_what_stays_is_unchanged():
    assert pruned().startswith(SOURCE[: SOURCE.index("static const char")])
    assert SOURCE[SOURCE.index("static inline") : SOURCE.index("static int only_tested")] in pruned()
    assert pruned().endswith(SOURCE[SOURCE.index("static int state") :])


def test_what_only_tests_use_is_marked():
    assert re.findall(r".*UNUSED.*", pruned("only_tested", "leaf")) == ["static UNUSED int only_tested(void)"]
