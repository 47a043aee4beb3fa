import os
import re
import subprocess
import sys
from collections import Counter
from datetime import date

import pytest
import yaml

from policies import index
from policies.aws.record import record_of
from policies.catalogue import catalogue
from policies.model import Level, On
from policies.version import VERSION
from tests.cases import all_records
from tests.protocol import CHECKOUT
from tests.support import rules
from tools import rule_docs, rule_index

ABOUT_AWS = [rule for module, group in catalogue().items() if module != "pack" for rule in group if rule.check]


@pytest.mark.parametrize(
    "rule", [*rules(), *(rule for rule in ABOUT_AWS if rule.name)], ids=lambda rule: rule.name or rule.id
)
def test_each_rule_is_documented(rule):
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", rule.name or rule.id)
    assert rule.summary.endswith(".") and rule.remedy.endswith(".")
    assert not re.search(r"\{/?[a-z][\w.]*\}", re.sub("`[^`]*`", "", rule.doc)), "a template needs a remedy"


STEPS = [On.CREATES, On.IMPORTS, On.UPDATES, On.UNCHANGED, On.UNDECIDED, On.DELETES, On.FORGETS]


def test_each_rule_has_a_source_and_a_date():
    assert [rule.id for rule in ABOUT_AWS if not rule.source.startswith("https://")] == []
    assert all(date.fromisoformat(rule.checked) for rule in ABOUT_AWS)


def test_no_released_id_is_lost():
    released = (CHECKOUT / "tests/released-rule-ids.txt").read_text().split()
    assert set(released) - {rule.id for rule in rules()} == set()


def test_the_rule_reference_is_current():
    written = [rule_docs.DOCS / "rules.md", rule_docs.DOCS / "objects.md", *(rule_docs.DOCS / "rules").glob("*.md")]
    assert {path: path.read_text(encoding="utf-8") for path in written} == rule_docs.pages(), "run `make docs`"


def test_the_index_is_current():
    written = {path: path.read_text() for path in (index.POLICIES, index.TYPES)}
    assert written == rule_index.files(), "run `make docs`"


def test_the_index_gives_each_rule_for_its_own_types_and_steps():
    checks = [rule for group in catalogue().values() for rule in group if rule.check and rule.types]
    for rule in checks:
        for token in (token.replace("*", "x") for token in rule.types):
            found = [step for step in STEPS if rule in index.checks_for(token, step, live=rule.live)]
            assert found == [step for step in STEPS if step in rule.on], (rule.id, rule.name, token)


def test_a_step_imports_only_the_modules_that_have_a_rule_for_it():
    script = (
        "import sys; from policies import DELETES, KEPT, index\n"
        "for step in (KEPT, DELETES):\n"
        "    index.checks_for('aws:sqs/queue:Queue', step); print('policies.rules.changes.deletes' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True) == "False\nTrue\n"


def test_each_check_has_a_policy_in_its_own_group_and_a_name_of_its_own():
    for group in catalogue().values():
        levels = {rule.id: rule.level for rule in group if not rule.name}
        assert [rule.name for rule in group if rule.level not in (levels.get(rule.id), Level.ADVISE)] == []
        assert [rule.name for rule in group if rule.id not in levels] == []
        names = Counter((rule.id, name) for rule in group for name in rule.check_names)
        assert [name for name, count in names.items() if count > 1] == []
    assert len({rule.id for rule in rules()}) == len(rules()) < 800


def test_a_type_has_one_record():
    tokens = Counter(token for record in all_records() for token in record)
    assert [token for token, count in tokens.items() if count > 1] == []
    assert all(token in record_of(token) for token in tokens)


def test_no_rule_is_imported_at_start_up():
    loaded = "[m for m in sys.modules if '.rules.' in m or '.services.' in m]"
    script = f"import sys, policies.catalogue as c; c.all_rules(); print({loaded})"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True) == "[]\n"


def test_the_pack_has_one_version():
    assert yaml.safe_load((CHECKOUT / "PulumiPolicy.yaml").read_text())["version"] == VERSION


def test_links_between_the_docs_lead_somewhere():
    pages = [CHECKOUT / "README.md", *(CHECKOUT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_documented_team_pack_is_the_tested_one():
    page = (CHECKOUT / "docs/own-rules.md").read_text()
    assert all(file.read_text() in page for file in (CHECKOUT / "examples/team-pack").glob("*.py"))


def test_the_team_packs_own_tests_pass(tmp_path):
    (tmp_path / "previewguard").symlink_to(CHECKOUT / "policies")
    command = [sys.executable, "-m", "pytest", "-q", "-c", os.devnull, "-p", "no:cacheprovider", "test_rules.py"]
    subprocess.run(
        command, cwd=CHECKOUT / "examples/team-pack", env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True
    )
