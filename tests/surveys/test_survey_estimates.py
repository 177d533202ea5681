"""A survey's estimators, intervals, checks and figures."""

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netsample as ns
from helpers import real_file

MEAN, SHARES = "attribute-mean:column=y", "attribute-shares:column=y"


def simulated(seed, count=500, seeds=10, coupons=3, stay=0.0, first=None):
    """Full trees. A recruit copies the recruiter's y with chance ``stay``, or else has 30%."""
    rng = np.random.default_rng(seed)
    recruiters = [None] * seeds + [row // coupons for row in range(count - seeds)]
    y = (rng.random(count) < 0.3).astype(int)
    y[:seeds] = y[:seeds] if first is None else first
    for row in np.flatnonzero(rng.random(count) < stay):
        y[row] = y[row if row < seeds else recruiters[row]]
    columns = {"id": range(count), "recruiter": recruiters, "degree": rng.integers(3, 15, count)}
    return pl.DataFrame(columns | {"y": y})


@pytest.mark.parametrize(
    ("name", "column", "category", "population", "share"),
    [
        ("faux", "X", "blue", None, 0.310334),
        ("fauxmadrona", "disease", "1", None, 0.1641),
        ("fauxmadrona", "disease", "1", 1000, 0.1944),
    ],
)
def test_the_published_surveys(name, column, category, population, share):
    result = ns.estimate(real_file(f"surveys/{name}.csv"), population=population)
    estimate = result.estimates[f"attribute-shares:column={column}"].at(category)
    assert estimate.value == pytest.approx(share, abs=1e-4)
    assert share - 0.15 < estimate.low < share < estimate.high < share + 0.15
    assert result.reliable == (name == "fauxmadrona")


@pytest.mark.parametrize("population", [520, 1000, 10**9])
def test_successive_sampling_is_the_fixed_point_of_giles_iteration(population):
    table = simulated(0)
    degrees, rate = table["degree"].to_numpy(), 1.0
    chances = degrees / 20
    for _ in range(200):
        people = population / chances / (1 / chances).sum()
        for _ in range(20):
            rate *= len(degrees) / (people @ -np.expm1(-rate * degrees))
        chances = -np.expm1(-rate * degrees)
    estimates = ns.estimate(table, population=population).estimates
    share = np.average(table["y"], weights=1 / chances)
    assert estimates[MEAN].value == pytest.approx(share, abs=1e-5)
    assert estimates["attribute-total:column=y"].value == pytest.approx(share * population, 1e-4)


def test_intervals_narrow_as_the_survey_uses_up_its_population():
    means = [ns.estimate(simulated(0), population=n).estimates[MEAN] for n in (None, 1000, 500)]
    unlimited, half, everyone = (each.high - each.low for each in means)
    assert 0.6 < half / unlimited < 0.85
    assert everyone == pytest.approx(0)
    assert means[2].value == pytest.approx(simulated(0)["y"].mean())


def test_the_figures_beside_an_estimate():
    table = simulated(1, stay=0.5)
    y, degrees = table["y"].to_numpy(), table["degree"].to_numpy()
    recruiters, recruits = y[table["recruiter"][10:].to_numpy()], y[10:]
    out_of, into = (recruits[recruiters == 1] == 0).mean(), (recruits[recruiters == 0] == 1).mean()
    without, having = (1 / (1 / degrees[y == value]).mean() for value in (0, 1))
    chance = sum((recruiters == value).mean() * (recruits == value).mean() for value in (0, 1))

    result = ns.estimate(table)
    beside = result.to_dict()["estimates"][SHARES]["related"]
    rds_i = without * into / (having * out_of + without * into)  # Salganik and Heckathorn, (9)
    assert beside["rds-i"]["value"] == pytest.approx([1 - rds_i, rds_i])
    assert beside["sample-mean"]["value"][1] == pytest.approx(y.mean())
    assert beside["homophily"]["value"] == pytest.approx((recruiters == recruits).mean() / chance)
    for name in beside:
        assert name in result.to_text(details=True)
    assert f"{rds_i:.4g}" in result.to_text(details=True)
    rows = result.to_frame().filter(estimate=f"{SHARES}, rds-i", point="1")
    assert rows["value"].to_list() == pytest.approx([rds_i])


@pytest.mark.parametrize(("seeds", "stay"), [(10, 0.6), (1, 0.0)])
def test_intervals_cover_and_the_design_effect_is_the_ratio_of_variances(seeds, stay):
    tables = (simulated(run, seeds=seeds, stay=stay) for run in range(50))
    results = [ns.run(table, read={"format": "sample"}, estimators=[MEAN]) for table in tables]
    means = [result.estimates[MEAN] for result in results]
    assert np.mean([each.low < 0.3 < each.high for each in means]) >= 0.9
    error = np.sqrt(np.mean([(each.value - 0.3) ** 2 for each in means]))
    assert np.median([each.high - each.low for each in means]) < 2 * 4 * error
    effect = np.mean([each.related["design-effect"].value for each in means])
    assert effect == pytest.approx(error**2 / (0.3 * 0.7 / 500), rel=0.45)
    reliable = np.mean([result.reliable for result in results])
    assert reliable >= 0.9 if seeds == 10 else reliable == 0


@pytest.mark.parametrize(
    ("table", "note"),
    [
        (simulated(0, stay=0.97, first=[0, 1] * 5), "Depends on the seed: 'y'"),
        (simulated(0, stay=0.8, first=1), "Not settled: 'y'"),
        (simulated(0).with_columns(y=(pl.col("id") > 250).cast(int)), "Not settled: 'y'"),
        (simulated(0, seeds=2), "Too few seeds"),
        (simulated(0, seeds=100), "Too few waves"),
        (simulated(0, stay=1).with_columns(degree=5 + 20 * pl.col("y")), "seed: the degree"),
        (simulated(0).with_columns(degree=pl.col("id").clip(0, 1) * 300 + 1), "Uneven weights"),
    ],
)
def test_reasons_to_distrust_a_survey(table, note):
    result = ns.estimate(table)
    assert not result.reliable
    assert note in (notes := " ".join(result.notes))
    assert "--budget" not in notes


@pytest.mark.parametrize("cases", [0, 3])
def test_the_interval_of_a_rare_answer_leans_away_from_zero(cases):
    table = simulated(0).with_columns(y=pl.col("id").is_between(100, 99 + cases).cast(int))
    mean = ns.estimate(table).estimates[MEAN]
    assert (mean.low > 1e-9) == (cases > 0)
    assert 2 * (mean.value - mean.low) < mean.high - mean.value < 0.1
    assert mean.high > 3 / 500


def test_many_unrelated_answers_raise_no_alarm():
    rng = np.random.default_rng(0)
    answers = {f"x{i}": np.where(rng.random(500) < i / 80, "y", "n") for i in range(1, 40)}
    assert ns.estimate(simulated(0).with_columns(**answers)).reliable


def test_dead_ends_raise_the_upper_end_of_the_mean_degree():
    def reach(least):
        table = simulated(0).with_columns(degree=least * (pl.col("id") % 2 + 1))
        mean = ns.estimate(table).estimates["mean-degree"]
        return mean.high / mean.value

    assert reach(2) == pytest.approx(1.5 * reach(4))


def test_intervals_make_room_for_seeds_that_are_all_alike():
    results = [ns.estimate(simulated(run, stay=0.6, first=1)).estimates for run in range(10)]
    means = [each[MEAN] for each in results]
    assert all(each.low < 0.3 < each.value for each in means)  # recruitment would settle at 0.3
    share = results[0][SHARES].at("1")
    assert (share.low, share.high) == pytest.approx((means[0].low, means[0].high))


@pytest.mark.parametrize("first", [0, 1])
def test_the_mean_degrees_interval_leans_away_from_unusual_seeds(first):
    table = simulated(0, stay=0.7, first=1)
    table = table.with_columns(degree=pl.when(y=first).then(40).otherwise(10))
    mean = ns.estimate(table).estimates["mean-degree"]
    down, up = mean.value / mean.low, mean.high / mean.value
    assert (down / up if first else up / down) > 1.5


def test_only_the_answers_asked_for_are_checked():
    table = simulated(0).with_columns(late=pl.col("id") > 250)
    assert not ns.estimate(table).reliable
    assert ns.estimate(table, estimators=[MEAN]).reliable


def test_one_long_chain_forgets_its_seed():
    chain = simulated(0, count=2000, seeds=1, coupons=1, stay=0.6, first=1)
    assert 0.2 < ns.estimate(chain).estimates[MEAN].low < 0.3
    assert ns.estimate(simulated(0, seeds=1, coupons=1)).reliable


def test_groups_that_never_recruit_each_other_have_no_rds_i():
    related = ns.estimate(simulated(0, stay=1, first=[0, 1] * 5)).estimates[SHARES].related
    assert related.keys() == {"sample-mean", "design-effect", "homophily"}


def test_the_order_of_the_rows_does_not_matter():
    table = simulated(2, seeds=2, stay=0.4)
    tables = table, table.sample(fraction=1, shuffle=True, seed=1)
    first, second = (ns.estimate(each).estimates[SHARES] for each in tables)
    assert second.low == pytest.approx(first.low)
    assert second.related["rds-i"].value == pytest.approx(first.related["rds-i"].value)


def test_each_group_keeps_the_weights_of_the_whole_survey():
    table = simulated(3).with_columns(sex=pl.col("id") % 2)
    result = ns.estimate(table, by="sex", population=800)
    weights, y = 1 / result.sample.probabilities, table["y"].to_numpy()
    mean = result.estimates[MEAN]
    assert mean.groups["1"].value == pytest.approx(np.average(y[1::2], weights=weights[1::2]))
    assert mean.differences["1 - 0"].low < 0 < mean.differences["1 - 0"].high


@given(st.lists(st.floats(0, 1, exclude_max=True), min_size=1, max_size=80))
def test_limbs_and_branches_are_connected_parts_of_the_trees(places):
    recruiters = np.array([int(place * (row + 1)) - 1 for row, place in enumerate(places)])
    design, forest = ns.Survey.of(recruiters), nx.empty_graph(len(places))
    forest.add_edges_from((row, above) for row, above in enumerate(recruiters) if above >= 0)
    seeds = set(np.flatnonzero(recruiters < 0))
    assert dict(enumerate(design.waves)) == nx.multi_source_dijkstra_path_length(forest, seeds)
    assert design.groups.max() + 1 == len(seeds)
    for parts, wholes in (design.branches, design.limbs), (design.limbs, design.groups):
        for rows in (np.flatnonzero(parts == part) for part in set(parts)):
            assert nx.is_connected(forest.subgraph(rows))
            assert len(set(wholes[rows])) == 1


def test_the_report_draws_trees_growth_and_seeds(tmp_path):
    table = simulated(0, count=80).with_columns(
        age=pl.col("id") * 0.5, degree=pl.when(pl.col("id") != 3).then("degree")
    )
    result = ns.estimate(table, population=400)
    drawn = {axes.get_title("left"): axes for axes in result.plot().axes}
    dots = drawn["Recruitment trees, by y"].collections
    assert sum(len(each.get_offsets()) for each in dots) == 80
    final = drawn["age as the survey grew"].lines[0].get_ydata()[-1]
    assert final == pytest.approx(result.estimates["attribute-mean:column=age"].value)
    assert len(drawn["y for each seed"].lines) == 10 + 1


@pytest.mark.parametrize(("refusing", "first"), [(0.3, None), (0, 1)])
def test_a_total_is_the_share_times_the_population(refusing, first):
    table = simulated(0, stay=0.4, first=first)
    refuses = np.random.default_rng(0).random(len(table)) < refusing
    answers = pl.when(refuses).then(pl.lit("refused")).otherwise(pl.col("y").cast(str))
    found = ns.estimate(table.with_columns(y=answers), population=1000).estimates
    total, mean, share = found["attribute-total:column=y"], found[MEAN], found[SHARES].at("1")
    for each in mean, share:
        ends = 1000 * np.array([each.low, each.value, each.high])
        assert (total.low, total.value, total.high) == pytest.approx(ends)
