import json
import os
import subprocess
import sys

import pytest

import netsample as ns
from helpers import cli

SMALL = "planted:nodes=300,size=50"
WALK = "run", SMALL, "--sampler", "random-walk", "--estimator", "mean-degree", "--metric", "ks"


def test_json_has_the_documented_keys_and_nothing_else_is_on_stdout():
    outcome = cli(*WALK, "--budget", 999, "--json")
    result = json.loads(outcome.stdout)
    assert result["format"] == 1
    assert result["graph"]["nodes"] == 300
    assert set(result["cost"]) >= {"queries", "draws"}
    assert set(result["metrics"]["ks"]) >= {"value", "on_reconstruction", "reference"}
    assert set(result["estimates"]["degree-distribution"]) >= {"degrees", "value", "low", "high"}
    assert set(result["versions"]) >= {"netsample", "numpy", "numba"}
    assert "capped" in outcome.stderr and "capped" in " ".join(result["notes"])


def test_the_tables_show_the_figures():
    value = json.loads(cli(*WALK, "--json").stdout)["estimates"]["mean-degree"]["value"]
    assert f"{value:.4g}" in cli(*WALK).stdout


def test_a_toml_recipe_equals_the_flags_and_yields_to_them(tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(
        f'source = "{SMALL}"\nseed = 1\nmetrics = ["ks"]\nestimators = "mean-degree"\n'
        '[sampler]\nname = "random-walk"\n'
    )
    from_file = json.loads(cli("run", "--recipe", recipe, "--seed", 5, "--json").stdout)
    from_flags = json.loads(cli(*WALK, "--seed", 5, "--json").stdout)
    assert from_file | {"seconds": 0} == from_flags | {"seconds": 0}


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/fd")
def test_a_recipe_may_come_through_a_pipe():
    reader, writer = os.pipe()
    with os.fdopen(writer, "w") as pipe:
        pipe.write("sampler = 'node'\nbudget = 50\n")
    with os.fdopen(reader):
        printed = json.loads(cli("run", SMALL, "--recipe", f"/dev/fd/{reader}", "--json").stdout)
    assert (printed["recipe"]["sampler"]["name"], printed["cost"]["queries"]) == ("node", 50)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("samplr = 'node'", "'sampler'"),
        ("seed = ", "Cannot read"),
        ("format = 2", "Upgrade"),
        ("recipe = 3", "Cannot read"),
        ("read = { location = 3 }", "Unknown option"),
        ("start = [{ id = 1 }]", "start"),
    ],
)
def test_a_bad_recipe_names_its_fault(tmp_path, text, message):
    (tmp_path / "recipe.toml").write_text(text)
    outcome = cli("run", "--recipe", tmp_path / "recipe.toml")
    assert outcome.exit_code == 2
    assert message in outcome.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--sampler colums", "'columns'"),
        ("--budget -5", "such as 3%"),
        ("--access node", "'nodes'"),
        ("--sampler node --start nobody", "'nobody'"),
        ("--jobs 0", "jobs"),
        ("--seed -1", "seed"),
        ("--sampler node --budget 1 --draws 100000001", "100000000"),
        ("--smapler node", "--sampler"),
        ("--sampler node --sampler columns", "netsample compare"),
        ("--seed 1 --json --seed=2", "--seed is given 2 times"),
        ("--metric ks modularity", "'modularity'"),
    ],
)
def test_bad_input_exits_with_2_and_a_remedy(arguments, message):
    outcome = cli("run", SMALL, *arguments.split())
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert message in outcome.stderr


@pytest.mark.parametrize("before", [(), ("run", SMALL), ("plugins", "list")])
def test_a_misplaced_address_is_shown_without_its_password(before):
    outcome = cli(*before, "postgresql://ann:hunter2@db.example/calls")
    assert outcome.exit_code == 2
    assert "postgresql://ann@db.example/calls" in outcome.stderr


def test_the_summary_names_the_access_that_the_sampler_had():
    assert "neighbours' degrees" in cli(*WALK, "--details").stdout
    assert "neighbours' degrees" not in cli(*WALK, "--details", "--access", "crawl").stdout


def test_plugins_show_lists_options_with_their_help():
    shown = cli("plugins", "show", "metropolis-hastings").stdout
    assert "burn_in" in shown and "each walker drops" in shown


def test_an_output_that_lacks_a_sign_still_gets_the_result(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (edges := tmp_path / "é.csv").write_text("source,target\na,b\nb,c\n")
    command = [sys.executable, "-m", "netsample", "estimate", edges.name]
    shown = subprocess.check_output(command, text=True, cwd=tmp_path)
    assert "Mean degree" in shown and r"\xe9.csv" in shown


def test_reading_options_add_to_a_recipes_in_python_as_in_the_command(tmp_path):
    (edges := tmp_path / "edges.csv").write_text("source,target,weight\na,b,2\nb,c,3\nx,y,1\n")
    (recipe := tmp_path / "recipe.toml").write_text("metrics = []\n[read]\nweight = 'none'\n")
    printed = json.loads(
        cli("run", edges, "--recipe", recipe, "--largest-component", "--json").stdout
    )
    returned = ns.run(edges, recipe=recipe, read={"largest_component": True}).recipe.read
    assert printed["recipe"]["read"] == returned == {"largest_component": True, "weight": "none"}


def test_a_flag_replaces_an_object_that_a_recipe_could_not_hold(tmp_path):
    (recipe := tmp_path / "recipe.toml").write_text("sampler = '<Python Mine>'\n")
    assert cli("run", SMALL, "--recipe", recipe).exit_code == 2
    assert cli("run", SMALL, "--recipe", recipe, "--sampler", "node").exit_code == 0
