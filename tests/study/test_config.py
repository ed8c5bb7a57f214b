import re

import jsonschema
import pytest
import yaml
from studies import write_data
from support import ROOT

from featsieve.errors import InputError
from featsieve.study.config import PAPERS_CONFIG, read_config, schema, schema_text, stack_on_default
from featsieve.study.jobs import check_methods, prediction_parts
from featsieve.study.plan import make_plan, stored_selectors


def plan_of(**config):
    plan = make_plan({"datasets": ["colon"]} | config, "'study.yaml'")
    check_methods(plan, "'study.yaml'")
    return next(iter(plan["datasets"].values()))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"selector": ["relieff"]}, "no key 'selector'. Did you mean 'selectors'?"),
        ({"datasets": [{"name": "colon", "taget": "x"}]}, "Did you mean 'target'?"),
        ({"panel": {"permutation": 99}}, "Did you mean 'permutations'?"),
        ({"protocols": ["infold"]}, "Did you mean 'in_fold'?"),
        ({"selectors": ["releiff"]}, "Did you mean 'relieff'?"),
        ({"classifiers": ["c4_5"]}, "Did you mean 'c45'?"),
        ({"datasets": ["colom"]}, "Did you mean 'colon'?"),
        ({"k": [5, 0]}, "`k` > item 2"),
        ({"target": "status"}, "belongs in an entry of `datasets`"),
        ({"panel": False}, "{enabled: false}"),
        ({"folds": 1}, "`folds`"),
        ({"selectors": ["relieff", "relieff"]}, "'relieff' twice"),
        ({"datasets": [{"name": "../up", "path": "x.csv"}]}, "needs a `name`"),
        ({"datasets": [{"name": "logs", "path": "x.csv"}]}, "use 'logs' already"),
        ({"datasets": [{"name": "x", "url": "http://localhost/x.csv"}]}, "sha256"),
        ({"selectors": [{"name": "ensemble", "members": ["ensemble"]}]}, "its own member"),
        ({"selectors": [{"name": "ensemble", "params": {"merg": 1}}]}, "Did you mean 'merge'?"),
        ({"selectors": [{"name": "ensemble", "params": {"merge": "sum"}}]}, "'frequency'"),
        ({"selectors": [{"name": "none", "params": {"a": 1}}]}, "It takes none"),
        ({"selectors": ["no.such.Thing"]}, "Cannot import 'no.such.Thing'"),
        ({"classifiers": [{"import": "sklearn.svm.SVC", "params": {"cost": 1}}]}, "'cost'"),
    ],
)
def test_a_faulty_config_names_the_file_and_the_remedy(config, message):
    with pytest.raises(InputError, match=rf"'study\.yaml'.*{re.escape(message)}"):
        plan_of(**config)


def test_broken_yaml_names_its_line(tmp_path):
    (tmp_path / "study.yaml").write_text("seed: 1\nk: [5\nfolds: 3\n")
    with pytest.raises(InputError, match="not valid YAML at line 3, column 6"):
        read_config(tmp_path / "study.yaml")


def test_the_bundled_configs_are_valid():
    for file in [ROOT / "config/config.yaml", PAPERS_CONFIG]:
        plan = make_plan(read_config(file))
        check_methods(plan, "")
        assert {"lung_cancer", "colon"} <= plan["datasets"].keys()


def test_a_users_datasets_bring_none_of_the_bundled():
    assert stack_on_default({"datasets": ["x.csv"]}, {}) == {"datasets": ["x.csv"]}
    given = {"datasets": ["x.csv"], "k": ["5", "10"]}
    stacked = stack_on_default(given, given)
    assert (stacked["datasets"], stacked["k"]) == (["x.csv"], [5, 10])
    assert "replicate" not in stacked
    assert stack_on_default({"seed": 2}, {})["datasets"] == ["lung_cancer", "colon"]


def test_a_lone_item_is_a_list_and_paper_never_stands_alone():
    plan = plan_of(k=10, selectors="relieff", protocols="paper")
    assert (plan["k"], list(plan["selectors"])) == ([10], ["relieff"])
    assert plan["protocols"] == ["in_fold", "paper"]


def test_an_ensemble_takes_the_studys_version_of_a_member():
    tuned = {"name": "info_gain", "params": {"discretiser": "best_threshold"}}
    plan = plan_of(selectors=[tuned, "ensemble"])
    assert plan["selectors"]["ensemble"]["members"][0]["params"] == tuned["params"]
    assert len(stored_selectors(plan)) == 6


def test_a_dataset_is_named_after_its_file(tmp_path):
    file = write_data(tmp_path / "my {data}.v2.csv.gz")
    assert plan_of(datasets=[str(file)])["name"] == "my _data_.v2"


def test_a_validation_cohort_inherits_the_target(tmp_path):
    file = str(write_data(tmp_path / "a.csv"))
    plan = plan_of(datasets=[{"path": file, "target": "class", "validation": {"path": file}}])
    assert plan["validation"]["cohorts"] == [{"path": file, "target": "class"}]


def test_a_big_study_is_split_over_its_repeats():
    plan = plan_of()
    assert [part["repeats"] for part in prediction_parts(plan, "in_fold").values()] == [[0, 1, 2]]
    parts = prediction_parts(plan | {"megabytes": 2000}, "in_fold")
    assert [part["repeats"] for part in parts.values()] == [[0], [1], [2]]


def test_the_manual_explains_every_key():
    manual = (ROOT / "config/README.md").read_text()
    parts = [schema(), schema()["properties"]["panel"], *schema()["$defs"].values()]
    assert {
        key for part in parts for key in part["properties"] if f"`{key}`" not in manual
    } == set()


def test_the_shipped_schema_is_current_and_validates_by_itself():
    text = (ROOT / "workflow/schemas/config.schema.yaml").read_text()
    assert text == schema_text(), "run `make format`"
    for file in (ROOT / "config").glob("*.yaml"):
        jsonschema.validate(yaml.safe_load(file.read_text()), yaml.safe_load(text))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"datasets": ["colon"], "folds": 1}, yaml.safe_load(text))
