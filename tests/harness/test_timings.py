from pairsmith.harness.timings import race


def test_timers_take_turns_and_an_outlier_does_not_move_the_median():
    log = []

    def timer(name, nanoseconds):
        def run(count):
            log.append(name)
            return count * nanoseconds * (50 if len(log) == 7 else 1)

        return run

    assert race({"a": timer("a", 400_000), "b": timer("b", 3_000_000)}, 5) == {"a": 400, "b": 3000}
    assert log == ["a", "b"] * 6
