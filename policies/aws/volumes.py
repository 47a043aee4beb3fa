"""Every place at which a resource describes an EBS volume."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from ..model import Kind
from .services.ebs import VOLUME, VOLUME_COPY
from .services.ec2 import (
    DERIVED_IMAGE,
    FLEET,
    IMAGE,
    INSTANCE,
    LAUNCH_CONFIGURATION,
    LAUNCH_TEMPLATE,
    SPOT_FLEET,
    SPOT_REQUEST,
)
from .services.ecs import SERVICE
from .services.emr import CLUSTER, INSTANCE_FLEET, INSTANCE_GROUP
from .services.image_builder import CONTAINER_RECIPE, IMAGE_RECIPE


class Place(NamedTuple):
    path: str
    keys: Mapping[str, str] = {}
    """The names that differ from `volumeType` and `volumeSize`."""
    default_type: str | None = None
    """None where the image or the snapshot decides."""
    root: bool = False
    modifiable: bool = False
    """An edit modifies the live volume, and what is left out keeps its value."""
    deferred: bool = False
    """AWS stores the description as it is, and judges it at each launch."""


_SIZE: Final = {"volumeSize": "size"}
_SHORT: Final = {"volumeType": "type", "volumeSize": "size"}
_IN_GB: Final = {"volumeSize": "sizeInGb"}
_ROOT: Final = Place("rootBlockDevice", root=True)
_INLINE: Final = Place("ebsBlockDevices[]")
_MAPPINGS: Final = Place("blockDeviceMappings[].ebs")
_RECIPE: Final = Place("instanceConfiguration.blockDeviceMappings[].ebs")
_EMR: Final = "ebsConfiguration.ebsBlockDeviceConfigs[].volumeSpecification"
_AGENT: Final = "computeConfiguration.ec2Configuration"

# A bare token is a type that has no record, since the pack knows nothing else of it.
_PLACES: Final[Mapping[Kind | str, tuple[Place, ...]]] = {
    VOLUME.classic: (Place("", _SHORT, "gp2", modifiable=True),),
    VOLUME_COPY: (Place("", _SIZE, "gp2", modifiable=True),),
    INSTANCE.classic: (_ROOT._replace(modifiable=True), _INLINE),
    SPOT_REQUEST: (_ROOT, _INLINE),
    LAUNCH_CONFIGURATION.classic: (_ROOT, _INLINE),
    LAUNCH_TEMPLATE.classic: (_MAPPINGS._replace(deferred=True),),
    SPOT_FLEET.classic: (
        Place("launchSpecifications[].rootBlockDevices[]", root=True, deferred=True),
        Place("launchSpecifications[].ebsBlockDevices[]", deferred=True),
    ),
    IMAGE: (_INLINE._replace(default_type="standard"),),
    DERIVED_IMAGE: (_INLINE,),
    IMAGE_RECIPE: (_MAPPINGS,),
    CONTAINER_RECIPE: (_RECIPE,),
    SERVICE.classic: (Place("volumeConfiguration.managedEbsVolume", _IN_GB),),
    CLUSTER.classic: (
        Place("masterInstanceGroup.ebsConfigs[]", _SHORT),
        Place("coreInstanceGroup.ebsConfigs[]", _SHORT),
        Place("masterInstanceFleet.instanceTypeConfigs[].ebsConfigs[]", _SHORT),
        Place("coreInstanceFleet.instanceTypeConfigs[].ebsConfigs[]", _SHORT),
    ),
    INSTANCE_GROUP.classic: (Place("ebsConfigs[]", _SHORT),),
    INSTANCE_FLEET.classic: (Place("instanceTypeConfigs[].ebsConfigs[]", _SHORT),),
    VOLUME.native: (Place("", _SIZE, "gp2", modifiable=True),),
    INSTANCE.native: (_MAPPINGS,),
    LAUNCH_TEMPLATE.native: (Place("launchTemplateData.blockDeviceMappings[].ebs", deferred=True),),
    SPOT_FLEET.native: (
        Place("spotFleetRequestConfigData.launchSpecifications[].blockDeviceMappings[].ebs", deferred=True),
    ),
    FLEET.native: (Place("launchTemplateConfigs[].overrides[].blockDeviceMappings[].ebs"),),
    LAUNCH_CONFIGURATION.native: (_MAPPINGS,),
    SERVICE.native: (Place("volumeConfigurations[].managedEbsVolume", {"volumeSize": "sizeInGiB"}),),
    INSTANCE_GROUP.native: (Place(_EMR, _IN_GB),),
    INSTANCE_FLEET.native: (Place(f"instanceTypeConfigs[].{_EMR}", _IN_GB),),
    "aws-native:workspacesinstances:Volume": (Place("", _IN_GB),),
    "aws-native:workspacesinstances:WorkspaceInstance": (Place("managedInstance.blockDeviceMappings[].ebs"),),
    "aws-native:bedrockagentcore:CapacityProvider": (
        Place(f"{_AGENT}.rootVolume", default_type="gp3", root=True),
        Place(f"{_AGENT}.volumes[].ebsConfiguration", {"volumeSize": "sizeGiB"}, "gp3"),
        Place(f"{_AGENT}.launchTemplateSource.launchParameters.ephemeralVolumes[].ebs", default_type="gp3"),
    ),
    "aws-native:mgn:LaunchConfigurationTemplate": (
        Place("smallVolumeConf", deferred=True),
        Place("largeVolumeConf", deferred=True),
    ),
}
PLACES: Final = {token: places for kind, places in _PLACES.items() for token in Kind(kind)}
