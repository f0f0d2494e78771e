import random

from pairsmith.ir.storage import assign_slots


def test_no_slot_is_overwritten_while_its_value_is_needed():
    rng = random.Random(0)
    for _ in range(200):
        steps, pools = [], {}
        for _ in range(30):
            read = rng.choices(list(pools)[-8:], k=rng.randint(0, 3)) if pools else []
            written = range(len(pools), len(pools) + rng.randint(0, 2))
            pools.update((item, rng.choice("ab")) for item in written)
            steps.append((written, [*read, "elsewhere"]))
        slots, memory = assign_slots(steps, pools), {}
        for written, read in steps:
            assert all(memory[pools[item], slots[item]] == item for item in read[:-1])
            assert len({(pools[item], slots[item]) for item in written}) == len(written)
            memory.update(((pools[item], slots[item]), item) for item in written)


def test_a_chain_works_in_one_slot():
    steps = [((0,), ()), *(((i + 1,), (i, i)) for i in range(9))]
    assert set(assign_slots(steps, dict.fromkeys(range(10))).values()) == {0}
