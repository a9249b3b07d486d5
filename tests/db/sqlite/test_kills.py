from benchmarks import kills


def test_a_killed_process_loses_nothing_that_it_had_reported_as_done():
    faults = {outcome.kind: outcome.faults for outcome in kills.run(len(kills.WORK))}
    assert faults == {kind: [] for kind in kills.WORK}
