import multiprocessing
import threading
import time

import pytest

import netsample as ns


def meet(threads):
    """Returns only if that many items run at the same time."""
    barrier = threading.Barrier(threads, timeout=30)
    with ns.kit.using_jobs(threads):
        return sorted(ns.thread_map(lambda _: barrier.wait(), range(threads)))


def test_as_many_items_run_at_once_as_there_are_jobs():
    assert meet(5) == [0, 1, 2, 3, 4]


def test_nested_maps_keep_their_order_and_divide_the_jobs():
    def row(first):
        return ns.kit.jobs(), ns.thread_map(lambda second: 10 * first + second, range(3))

    with ns.kit.using_jobs(4):
        assert ns.thread_map(row, [1, 2]) == [(2, [10, 11, 12]), (2, [20, 21, 22])]


def test_the_error_raised_is_that_of_the_first_item_to_have_one():
    def fail(item):
        time.sleep(0.05 if item == 0 else 0)
        raise IndexError(item)

    with ns.kit.using_jobs(3), pytest.raises(IndexError, match="0"):
        ns.thread_map(fail, range(100))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_has_threads_of_its_own():
    meet(2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(meet, [2]).get(timeout=60) == [0, 1]
