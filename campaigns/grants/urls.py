from django.urls import path

from campaigns.grants import api, pages

urlpatterns = [
    path(".well-known/oauth-authorization-server", api.metadata, name="oauth_metadata"),
    path("connect/", pages.connect, name="connect"),
    path("connect/authorize/", pages.authorize, name="authorize"),
]
api_urlpatterns = [
    path("oauth/device/", api.DeviceAuthorizations.as_view(), name="oauth_device"),
    path("oauth/token/", api.Tokens.as_view(), name="oauth_token"),
    path("oauth/revoke/", api.Revocations.as_view(), name="oauth_revoke"),
    path("oauth/requests/<str:user_code>/", api.OneDeviceRequest.as_view(), name="oauth_request"),
    path("oauth/authorizations/", api.Authorizations.as_view(), name="oauth_authorizations"),
]
