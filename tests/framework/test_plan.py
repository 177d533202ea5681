"""What a request becomes on a source. No network is opened: a plan needs only the facts."""

from dataclasses import replace

import pytest

import netsample as ns
from netsample.pipeline.jobs.estimate import with_usual_estimators
from netsample.pipeline.planning.facts import SourceFacts
from netsample.pipeline.planning.plan import plan
from netsample.registry.specs import label_of

EVERYTHING = frozenset(["nodes", "edges", "degrees", "whole"])
SPREADING = "discovery:spread=0.25"
FILE = SourceFacts(100_000, 500_000, EVERYTHING, in_memory=True)
HUGE = replace(FILE, edges=20_000_000)
STORE = replace(FILE, in_memory=False, stored=True)
CRAWL = SourceFacts(remote=True)
PROFILES = replace(CRAWL, offers=frozenset(["counts"]), directed=True, rationed=True)
OUT_LINKS = replace(CRAWL, offers=frozenset(["nodes"]), directed=True, out_links_only=True)
SURVEY = SourceFacts(recorded=True)
WALK = "non-backtracking:neighbors=True"


def label(component):
    return component and label_of(component)


# fmt: off
RUNS = [
    # source, request                           sampler      budget own   read   clustered
    (FILE,  {},                                 "discovery", 3000,  3000, True,  True),
    (FILE,  {"budget": "10%"},                  "discovery", 10000, 10000, True, True),
    (FILE,  {"access": "crawl"},                SPREADING,   3000,  2010, True,  True),
    (FILE,  {"hold_back": 500},                 "discovery", 3000,  2500, True,  True),
    (FILE,  {"sampler": "whole"},               "whole",     None,  None, True,  True),
    (FILE,  {"sampler": "node", "draws": 50},   "node",      None,  None, True,  True),
    (HUGE,  {},                                 "discovery", 3000,  2010, False, False),
    (HUGE,  {"hold_back": 0},                   "discovery", 3000,  3000, True,  True),
    (HUGE,  {"metrics": ["ami"]},               "discovery", 3000,  3000, True,  True),
    (STORE, {},                                 "discovery", 3000,  2010, False, False),
    (STORE, {"truth": "group"},                 "discovery", 3000,  2010, True,  False),
    (STORE, {"access": "crawl"},                SPREADING,   3000,  2010, True,  False),
    (CRAWL, {},                                 SPREADING,   1000,  670,  False, True),
    (CRAWL, {"metrics": []},                    SPREADING,   1000,  1000, False, True),
]
STAGES = [
    # request                               estimators               reconstructor clusterer
    ({},                                    [],                      "observed",   "leiden"),
    ({"sampler": "node"},                   [],                      None,         None),
    ({"clusterer": "speakeasy"},            [],                      "observed",   "speakeasy"),
    ({"reconstructor": "induced"},          [],                      "induced",    None),
    ({"metrics": ["modularity"]},           [],                      "observed",   "leiden"),
    ({"metrics": ["ks"]},                   ["degree-distribution"], None,         None),
    ({"estimators": ["mean-degree"]},       ["mean-degree"],         None,         None),
    ({"sampler": "node", "refine": True},   [],                      "observed",   "leiden"),
]
ESTIMATES = [
    # source,   request                                             sampler         budget own
    (FILE,      {},                                                 "mixed",        3000,  3000),
    (FILE,      {"access": "nodes"},                                "jumps",        3000,  3000),
    (FILE,      {"access": "crawl"},                                "tours",        3000,  3000),
    (FILE,      {"estimators": ["triangles"]},                      "mixed-edge",   3000,  3000),
    (FILE,      {"estimators": ["triangles"], "access": "crawl"},   WALK,           3000,  3000),
    (FILE,      {"target_error": 0.01},                             "mixed",        100000, 100000),
    (CRAWL,     {"target_error": "mean-degree=5%"},                 "tours",        20000, 20000),
    (PROFILES,  {},                                                 "profile-walk", 1000,  1000),
    (OUT_LINKS, {},                                                 "out-links",    1000,  1000),
    (SURVEY,    {},                                                 None,           None,  None),
]
REFUSALS = [
    (CRAWL,     {"refine": True},                               "reads every node's list"),
    (CRAWL,     {"sampler": "node"},                            "needs 'nodes' access.*tours"),
    (FILE,      {"sampler": "whole", "budget": 10},             "cannot keep to a budget"),
    (FILE,      {"sampler": "discovery", "metrics": ["ks"]},    "would be biased"),
    (FILE,      {"hubs_by": "followers"},                       "--directed"),
    (FILE,      {"budget": 100, "hold_back": 100},              "leaves nothing"),
    (FILE,      {"by": "group"},                                "Add an --estimator"),
    (SURVEY,    {"budget": 10},                                 "drawn already"),
    (OUT_LINKS, {"sampler": "tours", "metrics": ["ks"]},        "samplers node, out-links,"),
]
# fmt: on


@pytest.mark.parametrize(("source", "asked", "sampler", "budget", "own", "read", "clustered"), RUNS)
def test_a_runs_budget_and_its_use_of_the_full_graph(
    source, asked, sampler, budget, own, read, clustered
):
    made = plan(ns.Recipe.of(asked), source)
    assert label(made.sampler) == sampler
    assert (made.limits.budget, made.limits.sampler_budget) == (budget, own)
    assert made.full_graph == (read, clustered)


@pytest.mark.parametrize(("asked", "estimators", "reconstructor", "clusterer"), STAGES)
def test_a_stage_gets_a_default_only_if_another_needs_it(
    asked, estimators, reconstructor, clusterer
):
    made = plan(ns.Recipe.of(asked), FILE)
    assert [*map(label, made.estimators)] == estimators
    assert label(made.reconstructor) == reconstructor
    assert [*map(label, made.clusterers)] == ([clusterer] if clusterer else [])


@pytest.mark.parametrize(("source", "asked", "sampler", "budget", "own"), ESTIMATES)
def test_estimates_get_the_best_design_that_the_access_allows(source, asked, sampler, budget, own):
    made = plan(ns.Recipe.of(asked), source, with_usual_estimators)
    assert label(made.sampler) == sampler
    assert (made.limits.budget, made.limits.sampler_budget) == (budget, own)


@pytest.mark.parametrize(("source", "asked", "message"), REFUSALS)
def test_what_cannot_work_is_refused_before_any_query(source, asked, message):
    with pytest.raises(ns.InputError, match=message):
        plan(ns.Recipe.of(asked), source)


@pytest.mark.parametrize(("source", "asked"), [row[:2] for row in RUNS])
def test_a_plans_recipe_gives_the_same_plan(source, asked):
    first = plan(ns.Recipe.of(asked), source)
    again = plan(ns.Recipe.of(first.recipe.to_dict()), source)
    assert replace(again, request=first.request, notes=first.notes) == first
