"""A source that doubts what it opens."""

import pytest

import netsample as ns

REASON = "The export was cut short. Export it again."


class Doubtful(ns.Source):
    def open(self, location):
        ns.distrust(REASON)
        return ns.load("planted:nodes=200,size=50")


class Wrapping(ns.Source):
    def open(self, location):
        return ns.load(location, format=Doubtful())


@pytest.mark.parametrize("source", [Doubtful(), Wrapping()])
def test_the_network_keeps_its_sources_doubt(source):
    origin = ns.load("export", format=source, largest_component=True).origin
    assert origin.doubts == (REASON,) and REASON in origin.notes
    assert not ns.load("planted:nodes=200,size=50").origin.doubts


def test_no_result_on_it_is_reliable():
    result = ns.estimate("export", read={"format": Doubtful()})
    assert not result.reliable and result.notes.count(REASON) == 1
    assert result.estimates["mean-degree"].reason == REASON
    assert not ns.run(ns.load("export", format=Doubtful())).reliable
