import pytest

from policies.aws.record import record_of
from policies.aws.updates import Limit
from policies.model.run import Flags
from tests.cases import all_records
from tests.sdks import has_path, inputs_of
from tests.support import UNKNOWN, Case, Res, each_case, messages, verdicts

RULE = "update-refused"
NOTEBOOK = Res("aws-native:sagemaker:NotebookInstance", {"instanceType": "ml.t3.medium", "volumeSizeInGb": 50})
FILES = Res(
    "aws:fsx/openZfsFileSystem:OpenZfsFileSystem",
    {"deploymentType": "SINGLE_AZ_1", "storageCapacity": 128, "throughputCapacity": 64},
)
GRAFANA = Res("aws:grafana/workspace:Workspace", {"grafanaVersion": "10.4"})
API = Res("aws-native:appsync:GraphQlApi", {"name": "shop", "authenticationType": "AWS_IAM", "visibility": "GLOBAL"})
STORE = Res(
    "aws:cloudtrail/eventDataStore:EventDataStore", {"name": "audit", "billingMode": "EXTENDABLE_RETENTION_PRICING"}
)
INTERFACE = Res("aws:ec2/networkInterface:NetworkInterface", {"subnetId": "subnet-1", "enablePrimaryIpv6": True})
FEATURE = {"featureName": "id", "featureType": "String"}
FEATURES = Res("aws-native:sagemaker:FeatureGroup", {"featureDefinitions": [FEATURE, FEATURE | {"featureName": "age"}]})
NAMESPACE = Res(
    "aws:redshiftserverless/namespace:Namespace",
    {"namespaceName": "shop", "adminUsername": "one", "logExports": ["userlog"]},
)
SCHEMA = Res("aws:glue/schema:Schema", {"schemaName": "orders", "dataFormat": "AVRO"})
REPLICATOR = Res(
    "aws:dms/replicationInstance:ReplicationInstance",
    {"replicationInstanceId": "copy", "replicationInstanceClass": "dms.t3.small"},
)


def case(check, deployed, edit, says, blocks=True, fix=None):
    return Case(check, deployed.edit(edit), deployed.edit(fix or {}), says, deployed, blocks)


CASES = [
    case(f"{RULE}/only-grows", NOTEBOOK, {"volumeSizeInGb": 49}, "can only grow", fix={"volumeSizeInGb": 51}),
    case(f"{RULE}/only-grows", FILES, {"storageCapacity": 64}, "can only grow"),
    case(f"{RULE}/no-downgrade", GRAFANA, {"grafanaVersion": "9.4"}, "earlier version"),
    case(f"{RULE}/only-added-to", FEATURES, {"featureDefinitions": [FEATURE]}, "not changed or removed"),
    case(f"{RULE}/stays-on", INTERFACE, {"enablePrimaryIpv6": False}, "cannot be turned off", blocks=False),
    case(f"{RULE}/fixed", API, {"visibility": "PRIVATE"}, 'Keep "GLOBAL"'),
    case(f"{RULE}/fixed", STORE, {"billingMode": "FIXED_RETENTION_PRICING"}, "does not allow"),
    case(
        f"{RULE}/one-at-a-time",
        NAMESPACE,
        {"adminUsername": "two", "logExports": ["connectionlog"]},
        "one at a time",
        False,
        {"adminUsername": "two"},
    ),
    case("update-not-sent", SCHEMA, {"dataFormat": "JSON"}, "never sends"),
    case(
        "update-waits-for-window",
        REPLICATOR,
        {"replicationInstanceClass": "dms.t3.large"},
        "window",
        False,
        {"replicationInstanceClass": "dms.t3.large", "applyImmediately": True},
    ),
]


@each_case(CASES)
def test_cases(case):
    case.check()


def test_message():
    (message,) = messages(RULE, NOTEBOOK.edit(volumeSizeInGb=20), NOTEBOOK)
    assert message.startswith(
        "volumeSizeInGb: it changes from 50 to 20, and it can only grow. AWS will reject this. Keep 50"
    )


def test_only_an_edit_in_place_is_judged():
    smaller = NOTEBOOK.edit(volumeSizeInGb=20)
    for program in (
        smaller.but(delete_before_replace=True, outputs={"notebookInstanceArn": UNKNOWN}),
        smaller.edit(volumeSizeInGb=UNKNOWN),
        smaller.edit(volumeSizeInGb=None),
    ):
        assert verdicts(RULE, program, NOTEBOOK.but(outputs={"notebookInstanceArn": "arn:aws:sagemaker:::lab"})) == []
    assert verdicts(RULE, smaller, NOTEBOOK.but(outputs={"volumeSizeInGb": 20})) == []
    assert verdicts(RULE, smaller, NOTEBOOK, flags=Flags(refresh=True))[0].blocks


@pytest.mark.parametrize(("version", "count"), [("10.3", 1), ("9.12", 1), ("10", 0), ("10.10", 0), ("other_1", 0)])
def test_versions_are_compared_by_their_numbers(version, count):
    assert len(verdicts(RULE, GRAFANA.edit(grafanaVersion=version), GRAFANA)) == count


def test_a_transition_is_refused_one_way_only():
    assert verdicts(RULE, STORE, STORE.edit(billingMode="FIXED_RETENTION_PRICING")) == []


def test_every_limit_names_an_input_that_exists():
    limits = [(token, limit) for record in all_records() for token in record for limit in record.facts(Limit)]
    paths = [
        (token, record_of(token).path_in(token, limit.input))
        for token, limit in limits
        if token.startswith(f"{limit.package or 'aws'}:")
    ]
    assert len(paths) > 20
    assert [(token, path) for token, path in paths if path and inputs_of(token) and not has_path(token, path)] == []


def test_a_long_list_is_compared_whole():
    many = [FEATURE | {"featureName": f"f{number}"} for number in range(300)]  # SageMaker takes 2,500.

    def blocks(features):
        program, deployed = (FEATURES.edit(featureDefinitions=side) for side in (features, many))
        return [verdict.blocks for verdict in verdicts(f"{RULE}/only-added-to", program, deployed)]

    assert blocks([FEATURE, *many]) == blocks([*many[:-1], FEATURE | {"featureName": UNKNOWN}]) == []
    assert blocks(many[:-1]) == [True]
