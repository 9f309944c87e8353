from pathlib import Path

import pytest

from companion.games.house_rules import list_house_rules
from companion.games.true_identity.setup import HouseRules as IdentityRules
from companion.games.yakatabune.setup import HouseRules as YakatabuneRules

DOCS = Path(__file__).parents[2] / "docs" / "players"


@pytest.mark.parametrize(
    ("page", "rules"), [("true-identity", IdentityRules()), ("yakatabune", YakatabuneRules())]
)
def test_the_docs_list_every_house_rule_as_the_app_does(page, rules):
    text = (DOCS / f"{page}.md").read_text("utf-8")
    for rule in list_house_rules(rules):
        default = {"True": "Yes", "False": "No"}.get(str(rule.value), rule.value)
        assert f"| {rule.label} | {default} | `{rule.name}` |" in text
    assert all(f"- {sentence}" in text for sentence in rules.FIXED)
