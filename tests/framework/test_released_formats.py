"""What a release wrote must open in every later one. Never edit these files: add newer ones."""

import json
from pathlib import Path

import pytest

import netsample as ns

RELEASED = Path(__file__).with_name("released")


@pytest.mark.parametrize("name", ["result-1.json", "recipe-1.toml"])
def test_a_stored_recipe_opens_whole_and_runs(name):
    result = ns.run(recipe=RELEASED / name)
    recipe = result.recipe
    assert (recipe.source, recipe.access, recipe.seed) == (
        "planted:nodes=60,degree=4",
        ["crawl"],
        3,
    )
    assert recipe.sampler == ns.create("sampler", "random-walk:walkers=2")
    assert (list(result.metrics), result.sample.cost.queries) == (["ks"], 15)


def test_a_stored_result_with_a_retired_option_opens_and_runs(caplog):
    caplog.set_level("INFO", "netsample")
    result = ns.run(recipe=RELEASED / "result-1-scaled.json")
    assert list(result.metrics) == ["modularity", "shuffled-modularity"]
    assert "Ignored scaled=False" in caplog.text
    stored = json.loads((RELEASED / "result-1-scaled.json").read_text())["metrics"]
    control = stored["shuffled-modularity:scaled=False"]["reference"]
    assert result.metrics["shuffled-modularity"].reference == pytest.approx(control)


def test_a_typed_recipe_with_a_retired_option_opens_and_runs(tmp_path):
    text = (RELEASED / "recipe-1.toml").read_text()
    (path := tmp_path / "a.toml").write_text(text.replace("ks", "shuffled-modularity:scaled=false"))
    assert list(ns.run(recipe=path).metrics) == ["shuffled-modularity"]
