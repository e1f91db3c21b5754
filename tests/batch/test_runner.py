import threading

import pytest

from golfsolve import Dealer, InputError
from golfsolve.batch.dealing import chosen_dealer
from golfsolve.batch.items import items_of
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import seed_source


def test_results_keep_their_order_when_a_later_chunk_ends_first():
    third_done = threading.Event()

    def work(chunk):
        if chunk[0] == 1:
            assert third_done.wait(60)
        if chunk[0] == 2:
            third_done.set()
        return chunk[0]

    chunks = (range(number, number + 1) for number in range(20))
    assert [result for _, result in Runner(2).map(work, chunks)] == list(range(20))


def test_only_a_bounded_number_of_chunks_is_in_flight():
    chunks = iter(range(number, number + 1) for number in range(10**9))
    results = Runner(2).map(len, chunks)
    for _ in range(100):
        next(results)
    assert next(chunks)[0] <= 110


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_bad_row_is_raised_after_the_chunks_before_it(jobs):
    def chunks():
        yield from [range(1)] * 5
        raise InputError("bad row")

    done = []
    with pytest.raises(InputError, match="bad row"):
        done.extend(Runner(jobs).map(len, chunks()))
    assert len(done) == 5


@pytest.mark.parametrize("ranges", [[range(3, 14)], [range(3, 8), range(20, 21), range(1, 6)]])
@pytest.mark.parametrize("skip", [0, 4, 5, 7, 11])
def test_chunks_cover_the_seeds_after_those_skipped(ranges, skip):
    chunks = seed_source(ranges, chosen_dealer(Dealer())).chunks(4, skip)
    seeds = [item.seed for chunk in chunks for item in items_of(chunk, Dealer())]
    assert seeds == [seed for seeds in ranges for seed in seeds][skip:]
