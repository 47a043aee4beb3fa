"""One walk over a policy document, which finds the faults of all the policy rules."""

import re
from fnmatch import fnmatchcase
from typing import Final, NamedTuple

from ....aws.policy_inputs import IDENTITY, IN_IAM, Flavour
from ....model import quote
from ....model.paths import Key
from ....model.raw import Raw, Unknown
from .strings import Flaw, action_flaw, address_flaw, operand_flaw, operator_flaw, principal_flaw, resource_flaw

Steps = tuple[Key, ...]

VERSIONS: Final = ("2012-10-17", "2008-10-17")
POLICY_KEYS: Final = ("Version", "Id", "Statement")
STATEMENT_KEYS: Final = (
    "Sid", "Effect", "Principal", "NotPrincipal", "Action", "NotAction", "Resource", "NotResource", "Condition",
)  # fmt: skip
PRINCIPAL_KEYS: Final = ("AWS", "Service", "Federated", "CanonicalUser", "*")

STRICT: Final = (*IN_IAM, "bucket")
"""The flavours whose service is known to enforce the whole grammar."""
ENFORCED: Final = {
    "key": ("syntax/wrong-type", "missing/statement", "missing/principal", "principal", "lockout"),
    "topic": ("syntax/wrong-type", "principal", "sid/repeated"),
}
"""What KMS and SNS are known to refuse. Any other fault outside IAM and S3 gets advice only."""

GITHUB: Final = "token.actions.githubusercontent.com"


class Fault(NamedTuple):
    name: str
    """A topic, which is one policy's, and after a slash any check of it."""
    steps: Steps
    flaw: Flaw


def members(raw: Raw) -> list[Raw]:
    """An element's values: a lone one stands for a list of one."""
    return raw if type(raw) is list else [] if raw is None else [raw]


def may_allow(statement: Raw, action: str) -> bool:
    """Whether a statement allows this action, given in lower case, or may for all that can be seen of it."""
    if type(statement) is not dict or statement.get("NotAction") is not None:
        return True
    return statement.get("Effect") != "Deny" and any(
        type(pattern) is not str or len(pattern) > 100 or fnmatchcase(action, pattern.lower().replace("[", ""))
        for pattern in members(statement.get("Action"))
    )


def principals(statement: Raw, kind: str) -> list[Raw]:
    """The principals of one kind that a statement names. Anything that cannot be read counts as everyone."""
    if type(statement) is not dict or statement.get("NotPrincipal") is not None:
        return ["*"]
    principal = statement.get("Principal")
    if type(principal) is not dict:
        return [] if principal is None else ["*"]
    return [name if type(name) is str else "*" for key in (kind, "*") for name in members(principal.get(key))]


class Walk:
    """`Walk(document, flavour, partition).faults`. The document is plain data, in which only unknowns are marked."""

    def __init__(self, document: Raw, flavour: Flavour, partition: str | None) -> None:
        self.faults: list[Fault] = []
        self._flavour, self._partition = flavour, partition
        self._sids: set[str] = set()
        if self._is(document, (), dict, "a JSON object") and (document or flavour in STRICT):
            self._policy(document)

    def _add(self, name: str, steps: Steps, flaw: Flaw | None) -> None:
        if flaw is not None:
            enforced = self._flavour in STRICT or name in ENFORCED.get(self._flavour, ())
            self.faults.append(Fault(name, steps, flaw if enforced else flaw._replace(advice=True)))

    def _is(self, raw: Raw, steps: Steps, wanted: type, called: str) -> bool:
        if type(raw) is not wanted and type(raw) is not Unknown and raw is not None:
            self._add("syntax/wrong-type", steps, Flaw(f"it is not {called}", f"Make it {called}"))
        return type(raw) is wanted

    def _keys(self, block: dict[str, Raw], steps: Steps, known: tuple[str, ...]) -> bool:
        """Whether no key is a misspelling. Past one, what seems to be missing would only repeat the fault."""
        spelt = True
        for key in block:
            if key not in known and block[key] is not None:
                word = key.strip().lower()
                meant = next((name for name in known if name.lower() in (word, word.removesuffix("s"))), None)
                fix = f'Write "{meant}"' if meant else "Remove it, or move it to where it belongs"
                advice = not meant or (self._flavour not in IN_IAM and not steps and meant != "Statement")
                self._add(
                    "syntax/unknown-element",
                    (*steps, key),
                    Flaw(f"{quote(key)} is not a policy element here", fix, advice),
                )
                spelt = spelt and not meant
        return spelt

    def _texts(self, raw: Raw, steps: Steps) -> list[tuple[Steps, str]]:
        if type(raw) is str:
            return [(steps, raw)]
        places = [((*steps, index), item) for index, item in enumerate(raw)] if type(raw) is list else [(steps, raw)]
        return [(place, item) for place, item in places if self._is(item, place, str, "a string")]

    def _policy(self, policy: dict[str, Raw]) -> None:
        if not self._keys(policy, (), POLICY_KEYS):
            return
        version, statements = policy.get("Version"), policy.get("Statement")
        if type(version) is str and version not in VERSIONS:
            problem = f"{quote(version)} is not a version of the policy language"
            self._add("syntax/version", ("Version",), Flaw(problem, 'Write "2012-10-17"'))
        elif self._flavour == "managed" and version in (None, "2008-10-17"):
            self._add("missing/version", ("Version",), Flaw('a managed policy needs "2012-10-17" here', "Set it", True))
        if not members(statements):
            fix = "Add a statement, or leave the policy out"
            self._add("missing/statement", ("Statement",), Flaw("the policy has no statement", fix))
            return
        for index, statement in enumerate(members(statements)):
            steps = ("Statement", index) if type(statements) is list else ("Statement",)
            if self._is(statement, steps, dict, "a JSON object") and self._keys(statement, steps, STATEMENT_KEYS):
                self._statement(statement, steps)
        if self._flavour == "key" and not self.faults:
            self._lockout(members(statements))

    def _statement(self, statement: dict[str, Raw], steps: Steps) -> None:
        flavour, effect = self._flavour, statement.get("Effect")
        if effect is None:
            self._add("missing/element", steps, Flaw("the statement has no Effect", 'Add "Effect": "Allow" or "Deny"'))
        # A trust policy's is stored in any case of letters.
        elif type(effect) is str and (effect.title() if flavour == "trust" else effect) not in ("Allow", "Deny"):
            self._add(
                "syntax/effect", (*steps, "Effect"), Flaw(f"{quote(effect)} is no Effect", 'Write "Allow" or "Deny"')
            )
        self._sid(statement.get("Sid"), steps)

        key = self._either(statement, steps, "Action", needed=True)
        for place, action in self._texts(statement[key], (*steps, key)) if key else ():
            self._add("action", place, action_flaw(action, flavour))

        key = self._either(statement, steps, "Resource", needed=flavour in (*IDENTITY, "bucket", "key", "topic"))
        if key and flavour == "trust":
            self._add(
                "forbidden/for-this-policy", (*steps, key), Flaw(f"a trust policy cannot have {key}", "Remove it")
            )
        elif key:
            for place, resource in self._texts(statement[key], (*steps, key)):
                self._add("resource", place, resource_flaw(resource, flavour, self._partition))

        key = self._either(statement, steps, "Principal", needed=flavour not in IDENTITY)
        if key and flavour in IDENTITY:
            fix = "Remove it. To say who may assume a role, use the role's trust policy"
            self._add("forbidden/for-this-policy", (*steps, key), Flaw(f"an identity policy cannot have {key}", fix))
        elif key == "NotPrincipal" and flavour == "trust":
            self._add(
                "forbidden/for-this-policy", (*steps, key), Flaw(f"a trust policy cannot have {key}", "Use Principal")
            )
        elif key:
            self._principal(statement[key], (*steps, key))

        condition = statement.get("Condition")
        if condition is not None and self._is(condition, (*steps, "Condition"), dict, "a JSON object"):
            self._condition(condition, (*steps, "Condition"))
        if flavour == "trust" and str(effect).title() == "Allow":
            self._github_claim(statement, steps)

    def _either(self, statement: dict[str, Raw], steps: Steps, name: str, needed: bool) -> str | None:
        """Which of an element and its Not form the statement has."""
        plain, negated = statement.get(name), statement.get("Not" + name)
        if type(plain) is Unknown or type(negated) is Unknown:
            return None
        if plain is not None and negated is not None:
            self._add(
                "forbidden/both-forms", steps, Flaw(f"the statement has both {name} and Not{name}", "Keep one of them")
            )
        elif plain not in (None, [], {}) or negated not in (None, [], {}):
            return name if negated is None else "Not" + name
        elif needed:
            idle = self._flavour == "key" and name != "Principal"
            fix = 'Add "Resource": "*", which means this key' if idle and name == "Resource" else "Add one"
            flaw = Flaw(f"the statement has no {name}", fix)
            self._add(
                "no-effect" if idle else "missing/principal" if name == "Principal" else "missing/element", steps, flaw
            )
        return None

    def _sid(self, sid: Raw, steps: Steps) -> None:
        flavour = self._flavour
        if flavour not in (*IN_IAM, "topic") or type(sid) not in (str, type(None)):
            return
        if sid and flavour != "topic" and not (sid.isascii() and sid.isalnum()):
            fix = f"Write {quote(re.sub('[^A-Za-z0-9]', '', sid))}"
            self._add(
                "sid/characters",
                (*steps, "Sid"),
                Flaw(f"{quote(sid)} has characters other than letters and digits", fix),
            )
        elif sid in self._sids and sid:
            self._add(
                "sid/repeated", (*steps, "Sid"), Flaw(f"{quote(sid)} is the Sid of an earlier statement", "Rename one")
            )
        elif not sid and "" in self._sids and flavour == "topic":
            self._add(
                "sid/repeated", steps, Flaw("it is the second statement with no Sid", "Give each its own Sid", True)
            )
        self._sids.add(sid or "")

    def _principal(self, principal: Raw, steps: Steps) -> None:
        if type(principal) is not dict:
            if principal != "*":
                fix = 'Write {"AWS": ...} for an account, role or user, and {"Service": ...} for a service'
                self._add("principal", steps, Flaw('it is neither "*" nor a JSON object', fix, principal == ["*"]))
            elif self._flavour == "trust":
                self._add("principal", steps, Flaw('a trust policy cannot have a bare "*"', "Name who it trusts", True))
        elif self._keys(principal, steps, PRINCIPAL_KEYS):
            if not any(members(names) for names in principal.values()):
                self._add(
                    "missing/principal", steps, Flaw("it names no principal", "Add one, or leave the statement out")
                )
            for kind, names in principal.items():
                # An account's number may be written without quotes.
                numbers = any(type(name) is int for name in members(names))
                for place, name in [] if numbers else self._texts(names, (*steps, kind)):
                    self._add("principal", place, principal_flaw(kind, name))

    def _condition(self, condition: dict[str, Raw], steps: Steps) -> None:
        for operator, tests in condition.items():
            here = (*steps, operator)
            if tests in (None, {}):
                continue
            if flaw := operator_flaw(operator):
                self._add("condition/operator", here, flaw)
            elif self._is(tests, here, dict, "a JSON object of condition keys"):
                for key, values in tests.items():
                    if ":" not in key and self._flavour in STRICT:
                        flaw = Flaw(f"the key {quote(key)} has no prefix", 'Write one like "aws:SourceArn"', True)
                        self._add("condition/key", (*here, key), flaw)
                    for value in members(values):
                        if type(value) in (dict, list):
                            flaw = Flaw("it holds an object or a nested list", "Give a string or a list of strings")
                            self._add("condition/value", (*here, key), flaw)
                        elif "IpAddress" in operator and type(value) is str:
                            self._add("condition/address", (*here, key), address_flaw(value))
                        elif type(value) is str:
                            self._add("condition/value", (*here, key), operand_flaw(operator, value))

    def _github_claim(self, statement: dict[str, Raw], steps: Steps) -> None:
        if not any(name.endswith("oidc-provider/" + GITHUB) for name in principals(statement, "Federated")):
            return
        condition = statement.get("Condition") or {}
        if type(condition) is not dict or any(type(tests) is not dict for tests in condition.values()):
            return
        claims = (f"{GITHUB}:sub", f"{GITHUB}:job_workflow_ref")
        values = [found for tests in condition.values() for key, found in tests.items() if key.lower() in claims]
        if may_allow(statement, "sts:assumerolewithwebidentity") and all(value in ("*", ["*"]) for value in values):
            problem = f"it trusts GitHub Actions with no Condition that narrows {claims[0]}"
            self._add("claim", steps, Flaw(problem, 'Add StringLike with a value such as "repo:OWNER/REPO:*"', True))

    def _lockout(self, statements: list[Raw]) -> None:
        if not any(principals(one, "AWS") and may_allow(one, "kms:putkeypolicy") for one in statements):
            fix = "Add a statement that allows kms:* to the account's root, or to the role that deploys"
            self._add("lockout", (), Flaw("no statement allows kms:PutKeyPolicy to an account, role or user", fix))
