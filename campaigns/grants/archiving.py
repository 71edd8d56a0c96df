from campaigns.declarations.archive import LeftOut
from campaigns.grants.models import AuthorizationCode, DeviceRequest

ARCHIVED = [LeftOut(model, "It is a credential.") for model in (DeviceRequest, AuthorizationCode)]
