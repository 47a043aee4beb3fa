"""S3.

The facts are from the create, put and delete calls in botocore's S3 models, and the provider's requests. Checked
2026-12-29.
"""

from __future__ import annotations

from typing import Final

from ..facts import Data, Identity, MustBeEmpty, Scope, Tagging, UsesKey
from ..inline import StandsFor, Sticky, has_statements, separately, switched_off
from ..record import AwsObject
from ..updates import Limit, Shape


def _type(name: str) -> str:
    return f"aws:s3/{name[0].lower()}{name[1:]}:{name}"


def _renamed(name: str) -> tuple[str, str]:
    """The two tokens of a type that pulumi-aws 7 renamed, such as `BucketAcl` and `BucketAclV2`."""
    return _type(name), _type(f"{name}V2")


BUCKET: Final = AwsObject(
    "bucket",
    *_renamed("Bucket"),
    {
        "aws-native:s3:Bucket": {
            "bucket": "bucketName",
            "bucketPrefix": "bucketNamePrefix",
            "acl": "accessControl",
            "accelerationStatus": "accelerateConfiguration.accelerationStatus",
            "corsRules": "corsConfiguration.corsRules",
            "corsRules[].exposeHeaders": "corsConfiguration.corsRules[].exposedHeaders",
            "lifecycleRules": "lifecycleConfiguration.rules",
            "logging": "loggingConfiguration",
            "logging.targetBucket": "loggingConfiguration.destinationBucketName",
            "logging.targetPrefix": "loggingConfiguration.logFilePrefix",
            "website": "websiteConfiguration",
        }
    },
    arn_service="s3",
    facts=(
        switched_off("versioning"),
        switched_off("versionings"),
        Sticky("lifecycleRules", separately("BucketLifecycleConfiguration")),
        Sticky("corsRules", separately("BucketCorsConfiguration")),
        Sticky("policy", separately("BucketPolicy"), has_statements),
        Identity(("bucket",), adopts=False, scope=Scope.WORLD),
        Data("its objects"),
        MustBeEmpty(
            "objects",
            "forceDestroy",
            written_through=("s3BucketName", "targetBucket", "destinationBucketName", "bucketArn", "logDestination"),
        ),
        Limit(
            Shape.STAYS_ON,
            "objectLockEnabled",
            "https://docs.aws.amazon.com/AmazonS3/latest/userguide/object-lock-configure.html",
            "2026-12-29",
            package="aws-native",
            sure=False,
        ),
    ),
)
DIRECTORY_BUCKET: Final = AwsObject(
    "directory bucket",
    _type("DirectoryBucket"),
    {"aws-native:s3express:DirectoryBucket": {"bucket": "bucketName", "location.name": "locationName"}},
    facts=(Identity(("bucket",), adopts=False), Data("its objects"), MustBeEmpty("objects", "forceDestroy")),
)


def _of_bucket(*names: str, survives: bool = False) -> list[Identity]:
    """A put replaces whatever the bucket had."""
    return [Identity(("bucket", *names), adopts=True, scope=Scope.WORLD, owner=BUCKET, survives=survives)]


OBJECT: Final = AwsObject(
    "S3 object",
    _type("BucketObjectv2"),
    _type("BucketObject"),
    facts=[Tagging(s3_object=True), *_of_bucket("key"), UsesKey("kmsKeyId")],
)
OBJECT_COPY: Final = AwsObject("S3 object", _type("ObjectCopy"), facts=[Tagging(s3_object=True), *_of_bucket("key")])
POLICY: Final = AwsObject(
    "bucket policy",
    _type("BucketPolicy"),
    {"aws-native:s3:BucketPolicy": {"policy": "policyDocument"}},
    facts=[StandsFor(BUCKET, ("policy",), "bucket"), *_of_bucket()],
)
ACL: Final = AwsObject("bucket ACL", *_renamed("BucketAcl"), facts=_of_bucket(survives=True))
ACCESS_BLOCK: Final = AwsObject("bucket public access block", _type("BucketPublicAccessBlock"), facts=_of_bucket())
OWNERSHIP: Final = AwsObject("bucket ownership controls", _type("BucketOwnershipControls"), facts=_of_bucket())
NOTIFICATION: Final = AwsObject("bucket notification configuration", _type("BucketNotification"), facts=_of_bucket())
REPLICATION: Final = AwsObject(
    "bucket replication configuration",
    _type("BucketReplicationConfig"),
    facts=[StandsFor(BUCKET, ("replicationConfiguration", "replicationConfigurations"), "bucket"), *_of_bucket()],
)
CORS: Final = AwsObject(
    "bucket CORS configuration",
    *_renamed("BucketCorsConfiguration"),
    facts=[StandsFor(BUCKET, ("corsRules",), "bucket"), *_of_bucket()],
)
LIFECYCLE: Final = AwsObject(
    "bucket lifecycle configuration",
    *_renamed("BucketLifecycleConfiguration"),
    facts=[StandsFor(BUCKET, ("lifecycleRules",), "bucket"), *_of_bucket()],
)
VERSIONING: Final = AwsObject(
    "bucket versioning",
    *_renamed("BucketVersioning"),
    facts=[StandsFor(BUCKET, ("versioning", "versionings"), "bucket"), *_of_bucket()],
)
ENCRYPTION: Final = AwsObject(
    "bucket encryption configuration",
    *_renamed("BucketServerSideEncryptionConfiguration"),
    facts=[
        StandsFor(BUCKET, ("serverSideEncryptionConfiguration", "serverSideEncryptionConfigurations"), "bucket"),
        *_of_bucket(),
    ],
)
LOGGING: Final = AwsObject(
    "bucket logging configuration",
    *_renamed("BucketLogging"),
    facts=[StandsFor(BUCKET, ("logging", "loggings"), "bucket"), *_of_bucket()],
)
WEBSITE: Final = AwsObject(
    "bucket website configuration",
    *_renamed("BucketWebsiteConfiguration"),
    facts=[StandsFor(BUCKET, ("website", "websites"), "bucket"), *_of_bucket()],
)
ACCELERATION: Final = AwsObject(
    "bucket acceleration setting", *_renamed("BucketAccelerateConfiguration"), facts=_of_bucket()
)
REQUEST_PAYMENT: Final = AwsObject(
    "bucket request payment setting", *_renamed("BucketRequestPaymentConfiguration"), facts=_of_bucket()
)
OBJECT_LOCK: Final = AwsObject(
    "bucket Object Lock configuration", *_renamed("BucketObjectLockConfiguration"), facts=_of_bucket()
)
TIERING: Final = AwsObject(
    "bucket tiering configuration", _type("BucketIntelligentTieringConfiguration"), facts=_of_bucket("name")
)
METRIC: Final = AwsObject("bucket metrics configuration", _type("BucketMetric"), facts=_of_bucket("name"))
INVENTORY: Final = AwsObject("bucket inventory", _type("Inventory"), facts=_of_bucket("name"))
ANALYTICS: Final = AwsObject(
    "bucket analytics configuration", _type("AnalyticsConfiguration"), facts=_of_bucket("name")
)
ACCOUNT_ACCESS_BLOCK: Final = AwsObject(
    "account's public access block",
    _type("AccountPublicAccessBlock"),
    facts=[Identity((), adopts=True, scope=Scope.ACCOUNT)],
)
ACCESS_POINT: Final = AwsObject(
    "S3 access point", _type("AccessPoint"), "aws-native:s3:AccessPoint", facts=[Identity(("name",), adopts=False)]
)
ACCESS_POINT_POLICY: Final = AwsObject(
    "access point policy",
    "aws:s3control/accessPointPolicy:AccessPointPolicy",
    facts=[Identity(("accessPointArn",), adopts=True, scope=Scope.WORLD, owner=ACCESS_POINT)],
)
TABLE_BUCKET: Final = AwsObject(
    "table bucket",
    "aws:s3tables/tableBucket:TableBucket",
    {"aws-native:s3tables:TableBucket": {"name": "tableBucketName"}},
    facts=(Identity(("name",), adopts=False), Data("its tables")),
)
TABLE: Final = AwsObject(
    "S3 table",
    "aws:s3tables/table:Table",
    {"aws-native:s3tables:Table": {"name": "tableName"}},
    facts=(
        Identity(("tableBucketArn", "namespace", "name"), adopts=False, scope=Scope.WORLD, owner=TABLE_BUCKET),
        Data("its rows"),
    ),
)
VECTOR_BUCKET: Final = AwsObject(
    "vector bucket",
    _type("VectorsVectorBucket"),
    "aws-native:s3vectors:VectorBucket",
    facts=(Identity(("vectorBucketName",), adopts=False), Data("its vector indexes")),
)
VECTOR_INDEX: Final = AwsObject(
    "vector index",
    _type("VectorsIndex"),
    "aws-native:s3vectors:Index",
    facts=(Identity(("vectorBucketName", "indexName"), adopts=False, owner=VECTOR_BUCKET), Data("its vectors")),
)
TABLE_NAMESPACE: Final = AwsObject(
    "table namespace",
    "aws:s3tables/namespace:Namespace",
    "aws-native:s3tables:Namespace",
    facts=[Identity(("tableBucketArn", "namespace"), adopts=False, scope=Scope.WORLD, owner=TABLE_BUCKET)],
)
TABLE_BUCKET_POLICY: Final = AwsObject(
    "table bucket policy",
    "aws:s3tables/tableBucketPolicy:TableBucketPolicy",
    "aws-native:s3tables:TableBucketPolicy",
    facts=[Identity(("tableBucketArn",), adopts=True, scope=Scope.WORLD, owner=TABLE_BUCKET)],
)
TABLE_POLICY: Final = AwsObject(
    "table policy",
    "aws:s3tables/tablePolicy:TablePolicy",
    facts=[Identity(("tableBucketArn", "namespace", "name"), adopts=True, scope=Scope.WORLD, owner=TABLE_BUCKET)],
)
