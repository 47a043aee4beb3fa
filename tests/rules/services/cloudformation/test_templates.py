import json

import pytest

from tests.support import UNKNOWN, Case, Res, each_case, messages

ID = "cloudformation-settings-invalid"
STACK = Res("aws:cloudformation/stack:Stack", {"name": "news"})
NATIVE = Res("aws-native:cloudformation:Stack", {"stackName": "news"})
CHANGE_SET = Res("aws-native:cloudformation:ChangeSet", {"stackName": "news", "changeSetType": "CREATE"})
TOPIC = {"Type": "AWS::SNS::Topic"}
NAMES = {"Names": {"live": {"topic": "news"}}}
PREFERENCES = {"maxConcurrentCount": 2, "maxConcurrentPercentage": 50}
INSTANCES = {"deploymentTargets": {"accounts": ["123456789012"]}, "regions": ["us-east-1"]}
SET = Res(
    "aws-native:cloudformation:StackSet",
    {"stackSetName": "news", "permissionModel": "SELF_MANAGED", "templateUrl": "https://code.s3.amazonaws.com/a.json"},
)


def stack(name="news", **sections):
    template = {"Resources": {"News": {**TOPIC, "Properties": {"TopicName": name}}}, **sections}
    return STACK.edit(templateBody=json.dumps(template))


def in_yaml(name, more=""):
    return STACK.edit(
        templateBody=f"Resources:\n  News:\n    Type: AWS::SNS::Topic\n    Properties:\n      TopicName: {name}\n{more}"
    )


def cases(check, wrong, says, fixed=None, blocks=True):
    pair = (wrong, fixed or stack())
    native = [NATIVE.edit({**each.inputs, "name": None}) for each in pair]
    changes = [CHANGE_SET.edit(templateBody=each.inputs["templateBody"]) for each in pair]
    pairs = (pair, native) if "parameters" in wrong.inputs else (pair, native, changes)
    return [Case(f"{ID}/{check}", *each, says, blocks=blocks) for each in pairs]


SIZED = stack(Parameters={"Size": {"Type": "Number"}})
STAGED = stack(Parameters={"Stage": {"Type": "String", "AllowedValues": ["test", "live"]}})

STATEMENT = {"Effect": "Allow", "Action": "Update:*", "Principal": "*", "Resource": "*"}
IS_LIVE = {"Fn::Equals": [{"Ref": "Stage"}, "live"]}


def optional(output, test=IS_LIVE):
    return stack(
        Parameters={"Stage": {"Type": "String", "Default": "test"}},
        Conditions={"Live": test, "Test": {"Fn::Not": [IS_LIVE]}},
        Resources={"News": TOPIC, "Pager": {**TOPIC, "Condition": "Live"}},
        Outputs={"Pager": output},
    )


PAGER = {"Value": {"Ref": "Pager"}}

CASES = [
    *cases("logical-id-invalid", stack(Resources={"my-news": TOPIC}), '"my-news"'),
    *cases("entry-malformed", stack(Resources={"News": {}}), "no Type"),
    *cases("entry-malformed", stack(Outputs={"Arn": {"Value": None}}), "no Value"),
    *cases("entry-malformed", stack(Mappings={"Names": {"live": "news"}}), "two levels"),
    *cases(
        "attribute-unknown", stack(Resources={"News": {**TOPIC, "TopicName": "a"}}), "under Properties", blocks=False
    ),
    *cases("name-unresolved", stack({"Ref": "Name"}), '"Name" is not in Parameters or Resources'),
    *cases("name-unresolved", in_yaml("!GetAtt Other.TopicName"), '"Other" is not in Resources'),
    *cases("name-unresolved", stack({"Fn::If": ["Live", "a", "b"]}), "not in Conditions"),
    *cases("name-unresolved", stack(Resources={"News": {**TOPIC, "DependsOn": "Key"}}), '"Key"'),
    *cases("name-unresolved", stack({"Fn::FindInMap": ["Names", "test", "topic"]}, Mappings=NAMES), '"Names.test"'),
    *cases("function-malformed", stack({"Fn::Select": ["first", ["a"]]}), "a number first"),
    *cases("function-malformed", in_yaml("!Split [a]"), "a list of 2"),
    *cases("function-malformed", in_yaml("!Split [a]", "Conditions:\n  A: !Equals [a, b]\n"), "of 2", blocks=False),
    *cases("function-malformed", in_yaml("!GetAtt News"), "an attribute"),
    *cases(
        "parameter-value-refused",
        SIZED.edit(parameters={"Size": "big"}),
        "no number",
        SIZED.edit(parameters={"Size": "2"}),
    ),
    *cases(
        "parameter-value-refused",
        STAGED.edit(parameters={"Stage": "prod"}),
        "AllowedValues",
        STAGED.edit(parameters={"Stage": "live"}),
    ),
    Case(
        f"{ID}/template-outside-s3",
        STACK.edit(templateUrl="https://example.com/a.json"),
        {"templateUrl": SET.inputs["templateUrl"]},
        "not in S3",
        blocks=False,
    ),
    Case(
        f"{ID}/count-beside-percentage",
        SET.edit(operationPreferences=PREFERENCES, stackInstancesGroup=[INSTANCES]),
        {"operationPreferences.maxConcurrentCount": None},
        "both",
    ),
    *cases("url-as-template", STACK.edit(templateBody="https://code.s3.amazonaws.com/a.json"), "a URL"),
    *cases("template-unreadable", in_yaml("[news"), "neither", blocks=False)[1:],
    Case(
        f"{ID}/template-too-large",
        NATIVE.edit(templateBody={"Metadata": {"Notes": "n" * 51_200}, "Resources": {"News": TOPIC}}),
        {"templateBody.Metadata": None},
        "51,200",
        blocks=False,
    ),
    Case(f"{ID}/no-template", CHANGE_SET.edit(changeSetType="UPDATE"), {"usePreviousTemplate": True}, "not set"),
    Case(
        f"{ID}/stack-policy-not-json",
        NATIVE.edit(templateUrl=SET.inputs["templateUrl"], stackPolicyBody="allow-updates"),
        {"stackPolicyBody": {"Statement": [STATEMENT]}},
        "not JSON",
        blocks=False,
    ),
    Case(
        f"{ID}/stack-policy-invalid",
        stack().edit(policyBody=json.dumps(STATEMENT)),
        {"policyBody": json.dumps({"Statement": [STATEMENT]})},
        "under Statement",
    ),
    *cases("reference-left-out", optional(PAGER), '"Live" is false', optional({**PAGER, "Condition": "Live"}), False),
    *cases(
        "reference-left-out",
        optional({"Value": {"Fn::GetAtt": ["Pager", "TopicName"]}}, {"Fn::Not": [{"Condition": "Test"}]}),
        '"Pager" is left out',
        blocks=False,
    ),
]


@each_case(CASES)
def test_cases(case):
    case.check()


@pytest.mark.parametrize(
    "program",
    [
        pytest.param(optional(PAGER).edit(parameters={"Stage": "live"}), id="condition-true"),
        pytest.param(optional(PAGER).edit(parameters={"Stage": UNKNOWN}), id="condition-unknown"),
        pytest.param(optional(PAGER, {"Fn::Equals": [{"Ref": "AWS::Region"}, "a"]}), id="condition-on-region"),
        pytest.param(optional(PAGER, {"Fn::Or": [IS_LIVE, {"Condition": "Test"}]}), id="either-condition"),
        pytest.param(optional(PAGER, {"Condition": "Live"}), id="condition-on-itself"),
        pytest.param(optional({"Value": {"Fn::If": ["Live", {"Ref": "Pager"}, ""]}}), id="guarded-reference"),
        pytest.param(stack().edit(policyBody="{}"), id="empty-policy"),
        pytest.param(in_yaml("!Ref AWS::StackName"), id="pseudo-parameter"),
        pytest.param(in_yaml("!Select [0, !Split ['-', !Ref 'AWS::Region']]"), id="nested"),
        pytest.param(in_yaml("news", "Outputs:\n  Name:\n    Value: !GetAtt [News, TopicName]\n"), id="attribute-list"),
        pytest.param(
            stack({"Fn::FindInMap": ["Names", {"Ref": "AWS::Region"}, "topic"]}, Mappings=NAMES), id="late-key"
        ),
        pytest.param(
            stack({"Ref": "Made"}, Transform="Macro").edit(capabilities=["CAPABILITY_AUTO_EXPAND"]), id="macro"
        ),
        pytest.param(STAGED.edit(parameters={"Stage": UNKNOWN}), id="parameter-unknown"),
        pytest.param(STAGED.edit(parameters={"Stage": "{{resolve:ssm:stage}}"}), id="dynamic-reference"),
        pytest.param(
            stack(Parameters={"Pin": {"Type": "Number", "NoEcho": True}}).edit(parameters={"Pin": "****"}), id="masked"
        ),
        pytest.param(CHANGE_SET.edit(usePreviousTemplate=UNKNOWN), id="perhaps-the-previous-template"),
        pytest.param(
            CHANGE_SET.edit(templateBody=stack(Transform="Macro").inputs["templateBody"]), id="macro-reviewed"
        ),
        pytest.param(CHANGE_SET.edit(templateBody=SIZED.inputs["templateBody"]), id="change-set-has-no-parameters"),
        pytest.param(SET.edit(operationPreferences=PREFERENCES), id="preferences-not-sent"),
    ],
)
def test_valid(program):
    assert messages(ID, program) == []


def test_aliases_that_multiply_end():
    levels = "".join(f"      - &a{depth + 1} [*a{depth}, *a{depth}, *a{depth}]\n" for depth in range(40))
    assert messages(ID, in_yaml(f"\n      - &a0 [x]\n{levels}")) == []
