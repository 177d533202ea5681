"""Surveys as they are recorded: links, headings, gaps and faults."""

import json

import networkx as nx
import pandas as pd
import polars as pl
import pytest

import netsample as ns
from helpers import cli

SURVEY = "ID,Network size,Recruiter,age\na,2,,30\nb,4,a,40\nc,1,a,20\nd,4,,40\ne,2,d,30\n"
HEADINGS = "id,network.size,own.coupon,coupon.1,coupon.2,positive"
ROWS = """
1,10,,101,102,1
2,20,,201,202,0
3,5,101,301,302,1
4,4,102,401,402,0
5,20,201,501,502,0
6,10,301,601,602,1
7,5,302,701,702,0
"""
USUAL = {"mean-degree", "degree-distribution", "biased-degree-distribution"}
POSITIVE = {"attribute-mean:column=positive", "attribute-shares:column=positive"}


def assert_is_the_coupon_survey(result):
    assert result.sample.source.recruiters.tolist() == [-1, -1, 0, 0, 1, 2, 2]
    assert result.estimates.keys() == USUAL | POSITIVE
    assert result.estimates["mean-degree"].value == pytest.approx(7 / 0.95)
    assert result.estimates["attribute-mean:column=positive"].value == pytest.approx(0.4 / 0.95)
    assert "2 seeds and 2 waves" in " ".join(result.notes)


def test_a_survey_is_weighted_by_degree_and_grouped_by_tree(written):
    result = ns.estimate(written(SURVEY), estimators=["assortativity"])
    assert result.estimates["mean-degree"].value == pytest.approx(5 / 2.5)
    assert result.estimates["attribute-mean:column=age"].value == pytest.approx(70 / 2.5)
    assert result.sample.design.groups.tolist() == [0, 0, 0, 1, 1]
    pairs = nx.utils.pairwise([2, 4, 2, 1])  # a-b, d-e and a-c, by degree
    ends = pd.DataFrame([ends for a, b in pairs for ends in ((a, b), (b, a))])
    assert result.estimates["assortativity"].value == pytest.approx(ends[0].corr(ends[1]))
    notes = " ".join(result.notes)
    assert not result.reliable
    assert "small fraction" in notes
    assert "Recruit more respondents" in notes


@pytest.mark.parametrize(
    "headings",
    [
        HEADINGS,
        "Respondent ID,Network Size,Coupon received,Coupon given 1,Coupon given 2,positive",
        "ParticipantID,NetSize,CouponR,Coupon1,Coupon2,positive",
        "code,degree,coupon,coupon_out_1,coupon_out_2,positive",
        "pid,Personal network size (6 months),Recruit coupon no.,Coupon A,Coupon B,positive",
        "ID,NETSIZE,RecCoupon,Coupon_1_ID,Coupon_2_ID,positive",
        "ID,Degree,Voucher,First voucher,Second voucher,positive",
    ],
)
def test_coupons_link_recruits_under_the_usual_headings(headings, written):
    assert_is_the_coupon_survey(ns.estimate(written(headings + ROWS)))


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
def test_a_data_frame_with_gaps_among_its_coupons(read, written):
    assert_is_the_coupon_survey(ns.estimate(read(written(HEADINGS + ROWS))))


def test_a_workbook(written, tmp_path):
    pd.read_csv(written(HEADINGS + ROWS)).to_excel(tmp_path / "survey.xlsx", index=False)
    assert_is_the_coupon_survey(ns.estimate(tmp_path / "survey.xlsx"))


def test_options_name_the_columns_and_the_recipe_keeps_them(written, tmp_path):
    table = written("wer,kennt,kam,a,b,positive" + ROWS)
    columns = "--id", "wer", "--degree", "kennt", "--own-coupon", "kam", "--coupons", "a,b"
    assert cli("estimate", table, *columns, "--out", tmp_path / "out").exit_code == 0
    assert_is_the_coupon_survey(ns.run(recipe=tmp_path / "out" / "result.json"))


@pytest.mark.parametrize(
    "rows",
    [
        ROWS.replace("10,,", "10,seed,").replace("20,,", "20,0,"),
        ROWS.replace("10,,", "10,1,").replace("20,,", "20,2,"),  # coupons from the staff
        ROWS.replace("5,101,", "5,0101.0,").replace("401,402", "NA,NA").replace("501,502", "NA,"),
        ROWS.replace("601,602", "999,999").replace("701,702", "999,"),  # never used
    ],
)
def test_ways_to_write_seeds_and_coupons(rows, written):
    assert_is_the_coupon_survey(ns.estimate(written(HEADINGS + rows)))


def test_an_id_may_be_the_coupon_that_the_respondent_came_with(written):
    rows = "1,2,11,12,2\n11,4,111,112,2\n2,3,21,,1\n112,4,,,0\n"
    table = written(f"id,degree,coupon 1,coupon 2,coupon count\n{rows}")
    assert ns.estimate(table).sample.source.recruiters.tolist() == [-1, 0, -1, 1]


def test_recruiters_are_found_though_saved_as_decimals(written):
    table = written("id,degree,recruiter\n01,2,seed\n02,4,1.0\n10,1,2.0\n11,4,\n12,2,11.0\n")
    assert ns.estimate(table).sample.design.groups.tolist() == [0, 0, 0, 1, 1]


@pytest.mark.parametrize(("names", "answers"), [("coupon.1,coupon.2", 0), ("q1,q2", 2)])
def test_numbered_columns_do_not_make_a_survey_a_graph(names, answers, written):
    rows = "1,,10,1,3\n2,,20,2,5\n3,1,5,4,1\n4,1,4,2,3\n5,2,20,5,4\n6,3,10,3,4\n"
    printed = cli("estimate", written(f"id,recruiter,degree,{names}\n{rows}"), "--json").stdout
    estimates = json.loads(printed)["estimates"]
    assert estimates["mean-degree"]["value"] == pytest.approx(8)
    assert sum(name.startswith("attribute-mean") for name in estimates) == answers


@pytest.mark.parametrize("header", ["node,deg", "id,Deg", "node,network degree", "id,rds_degree"])
def test_a_log_is_known_by_each_heading_that_its_reader_takes(header, written):
    result = ns.estimate(written(f"{header}\n1,2\n2,4\n1,2\n3,4\n"))
    assert result.estimates["mean-degree"].value == pytest.approx(4 / (1 / 2 + 1 / 4) / 2)


def test_a_column_of_genes_called_deg_is_no_degree(written):
    result = ns.estimate(written("tf,DEG\na,b\nb,c\nc,a\n"), read={"header": True})
    assert result.exact["mean-degree"].value == 2


def test_ids_waves_and_dates_are_no_answers_unless_asked_for(written):
    headings = "id,recruiter,degree,Wave,seed.id,site_id,Interview date,coupons returned,case"
    table = written(f"{headings}\n1,,2,0,1,7,2020-01-01,1,3\n2,1,4,1,1,8,2020-01-02,0,4\n")
    assert {name.partition("=")[2] for name in ns.estimate(table).estimates} == {"", "case"}
    asked = ns.estimate(table, estimators=[label := "attribute-shares:column=site_id"])
    assert asked.estimates[label].value == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize("gap", ["NA", "", "0", "-99", "Don't know"])
def test_a_respondent_without_a_degree_is_left_out_and_keeps_the_tree_whole(gap, written):
    rows = f"1,,10,1\n2,,{gap},0\n3,1,5,1\n4,2,4,0\n5,2,20,0\n6,3,10,1\n"
    result = ns.estimate(written(f"id,recruiter,degree,positive\n{rows}"))
    assert result.sample.design.groups.tolist() == [0, 0, 1, 1, 0]
    assert result.estimates["mean-degree"].value == pytest.approx(5 / 0.7)
    assert result.estimates["attribute-mean:column=positive"].value == pytest.approx(0.4 / 0.7)
    assert "1 respondent with a missing or zero degree" in " ".join(result.notes)


def test_no_reply_is_a_gap_among_numbers_and_a_category_among_words(written):
    rows = "1,,2,30,yes\n2,1,2,Refused to answer,no\n3,1,2,50,Don't know\n4,2,2,Don't know,no\n"
    estimates = ns.estimate(written(f"id,recruiter,degree,age,tested\n{rows}")).estimates
    assert estimates["attribute-mean:column=age"].value == pytest.approx(40)
    assert estimates["attribute-shares:column=tested"].at("Don't know").value == pytest.approx(0.25)


def test_remarks_and_another_programs_weights_are_no_answers(written):
    rows = "".join(f"{n},{n // 2},3,{n / 7},{n % 2 * f'note {n}'},friend\n" for n in range(1, 60))
    result = ns.estimate(written(f"id,recruiter,degree,weights,remarks,tie to recruiter\n{rows}"))
    assert result.estimates.keys() == USUAL | {"attribute-shares:column=tie to recruiter"}


def test_all_faults_are_reported_at_once(written):
    more = "8,3,101,,,0\n9,3,777,,,0\n7,3,401,,,0\n10,3,21,11,,0\n11,3,11,21,,0\n12,lots,402,,,1\n"
    outcome = cli("estimate", written(HEADINGS + ROWS + more))
    assert outcome.exit_code == 2
    for fault in (
        "3 faults",
        "'7' is repeated, in rows 7 and 10",
        "cycle through respondents '10' and '11'",
        "'12' has 'lots'",
    ):
        assert fault in outcome.stderr


def test_a_coupon_may_be_used_twice_or_come_from_nobody(written):
    rows = "1,2,,11,12\n2,3,11,21,\n3,4,11,,\n4,5,21,,\n5,6,777,,\n"
    result = ns.estimate(written(f"id,degree,own coupon,coupon 1,coupon 2\n{rows}"))
    assert result.sample.source.recruiters.tolist() == [-1, 0, 0, 1, -1]
    notes = " ".join(result.notes)
    assert "used more than once: '11'" in notes and "count as seeds: '5'" in notes


PEOPLE = "1,{0},10,1\n2,{0},20,0\n3,1,5,1\n4,1,4,0\n5,2,8,0\n6,3,10,1\n"


def assert_reads_the_people(result):
    assert result.sample.source.recruiters.tolist() == [-1, -1, 0, 0, 1, 2]
    degrees = [10, 20, 5, 4, 8, 10]
    assert result.estimates["mean-degree"].value == pytest.approx(6 / sum(1 / d for d in degrees))
    assert "attribute-shares:column=hiv" in result.estimates


@pytest.mark.parametrize("separator", ["\t", " ", ","])
def test_rdsats_own_format_is_read(written, separator):
    rows = "1 10 101 103 104 1/2 20 102 105 0 0/3 5 103 106 0 1/4 4 104 0 0 0/5 8 105 0 0 0"
    text = f"RDS/6 2 0 hiv/{rows}/6 10 106 0 0 1/".replace("/", "\n").replace(" ", separator)
    assert_reads_the_people(ns.estimate(written(text)))


@pytest.mark.parametrize("nobody", ["", "0", "NA", "seed"])
def test_a_survey_under_unknown_headings_is_offered_as_one(written, nobody):
    path = written("id,parent_id,q12,hiv\n" + PEOPLE.format(nobody))
    with pytest.raises(ns.InputError, match="add --recruiter parent_id --degree q12"):
        ns.estimate(path)
    assert_reads_the_people(ns.estimate(path, read={"recruiter": "parent_id", "degree": "q12"}))


def test_a_survey_with_only_its_recruiters_named_asks_for_the_degrees(written):
    path = written("SER,recruiter.id,NETWORK,hiv\n" + PEOPLE.format("seed"))
    with pytest.raises(ns.InputError, match="--degree"):
        ns.estimate(path)
    assert_reads_the_people(ns.estimate(path, read={"degree": "NETWORK"}))


@pytest.mark.parametrize("gap", [".a", ".z", "\\N"])
def test_statas_and_mysqls_marks_are_gaps(written, gap):
    text = "id,recruiter,degree,hiv\n" + PEOPLE.format(".") + f"7,{gap},{gap},1\n"
    result = ns.estimate(written(text))
    assert result.sample.source.recruiters.tolist() == [-1, -1, 0, 0, 1, 2, -1]
    assert "missing or zero degree: '7'" in " ".join(result.notes)


def test_a_recruiter_column_overrules_faulty_coupons(written):
    rows = "1,,2,,11\n2,1,2,11,21\n3,2,2,11,31\n4,,2,31,\n"
    result = ns.estimate(written(f"id,recruiter,degree,own coupon,coupon 1\n{rows}"))
    assert result.sample.source.recruiters.tolist() == [-1, 0, 1, 2]
    assert "another recruiter for '3'" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("node,degree,recruiter\na,2,b\nb,2,a\n", {}, "circle"),
        ("node,degree,recruiter\na,2,\nb,2,X1\nc,2,X2\n", {}, "not as a coupon"),
        ("id,degree,recruiter\na,2,\nb,3,a\na,5,b\n", {}, "'a' is repeated"),
        ("degree,recruiter\n2,\n3,1\n", {}, "--id"),
        ("id,degree,coupon\na,2,\nb,2,X1\n", {}, "--coupons"),
        ("id,recruiter,friends\na,,2\nb,a,3\n", {}, "--degree"),
        ("UID,Q12,Coupon,Coupon1,Coupon2,positive" + ROWS, {}, "--degree"),
        ("id,degree,came,coupon 1\n1,2,,4\n2,2,4,5\n3,2,5,6\n4,2,6,7\n", {}, "--own-coupon"),
        (HEADINGS + ROWS.replace("201,202", "201,101"), {}, "'101' was given twice"),
        (SURVEY + "Total,13,,160\n", {}, "Total"),
        (SURVEY, {"read": {"degree": "friends"}}, "no column 'friends'"),
        (SURVEY, {"population": 4}, "has 5 respondents"),
        (SURVEY, {"estimators": ["clustering"]}, "neighbour lists"),
    ],
)
def test_bad_surveys_name_their_cause(text, options, cause, written):
    with pytest.raises(ns.InputError, match=cause):
        ns.estimate(written(text), **options)
