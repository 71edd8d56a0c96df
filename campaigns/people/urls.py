from allauth.account import views as allauth
from django.conf import settings
from django.urls import path, re_path
from django.views.generic import RedirectView

from campaigns.people.api import accounts, campaigns, invites
from campaigns.people.api.bots import Bots, BotToken
from campaigns.people.pages import account, bots, members, signup

CAMPAIGN = "campaigns/<uuid:campaign_id>/"
RESET = "accounts/password/reset/"


class PasswordReset(allauth.PasswordResetView):  # type: ignore[misc]
    def get_template_names(self) -> list[str]:
        return [
            "account/password_reset.html" if settings.WICKED_MAIL else "account/password_reset_no_mail.html"
        ]


urlpatterns = [
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/change/", allauth.password_change, name="account_change_password"),
    path(RESET, PasswordReset.as_view(), name="account_reset_password"),
    path(f"{RESET}sent/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        f"{RESET}done/",
        RedirectView.as_view(pattern_name="home"),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        rf"^{RESET}key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("accounts/signup/", signup.sign_up, name="account_signup"),
    # allauth sends an account that has no password to the route with this name.
    path("accounts/upgrade/", account.upgrade, name="account_set_password"),
    path("accounts/", account.profile, name="profile"),
    path("accounts/device/", account.device_link, name="device_link"),
    path("accounts/delete/", account.delete, name="delete_account"),
    path("accounts/tokens/", account.token_list, name="tokens"),
    path("accounts/tokens/<uuid:token_id>/revoke/", account.revoke_token, name="revoke_token"),
    path("join/<str:code>/", signup.join, name="join"),
    path("guest/<str:code>/", signup.guest_entry, name="guest_entry"),
    path("administrator/<str:code>/", signup.first_administrator, name="first_administrator"),
    path("campaigns/new/", members.new_campaign, name="new_campaign"),
    path(f"{CAMPAIGN}members/", members.members, name="members"),
    path(f"{CAMPAIGN}members/<int:number>/", members.change_member, name="change_member"),
    path(f"{CAMPAIGN}members/<int:number>/claim/", members.offer_claim, name="offer_claim"),
    path(f"{CAMPAIGN}members/bots/", bots.new_bot, name="new_bot"),
    path(f"{CAMPAIGN}members/<int:number>/token/", bots.bot_token, name="bot_token"),
    path(f"{CAMPAIGN}invites/<str:code>/revoke/", members.revoke_invite, name="revoke_invite"),
    path(f"{CAMPAIGN}settings/", members.campaign_settings, name="campaign_settings"),
    path(f"{CAMPAIGN}leave/", members.leave, name="leave_campaign"),
]

api_urlpatterns = [
    path("accounts/", accounts.Accounts.as_view(), name="accounts"),
    path("accounts/password-reset/", accounts.PasswordReset.as_view(), name="password_reset"),
    path("me/", accounts.Me.as_view(), name="me"),
    path("me/password/", accounts.MyPassword.as_view(), name="my_password"),
    path("me/upgrade/", accounts.MyUpgrade.as_view(), name="my_upgrade"),
    path("me/device-link/", accounts.MyDeviceLink.as_view(), name="my_device_link"),
    path("me/delete/", accounts.MyDeletion.as_view(), name="my_deletion"),
    path("tokens/", accounts.Tokens.as_view(), name="tokens"),
    path("tokens/<uuid:token_id>/", accounts.OneToken.as_view(), name="token"),
    path("campaigns/", campaigns.Campaigns.as_view(), name="campaigns"),
    path(CAMPAIGN, campaigns.OneCampaign.as_view(), name="campaign"),
    path(f"{CAMPAIGN}members/", campaigns.Members.as_view(), name="members"),
    path(f"{CAMPAIGN}members/<str:username>/", campaigns.OneMember.as_view(), name="member"),
    path(f"{CAMPAIGN}unclaimed/<int:number>/", campaigns.UnclaimedMember.as_view(), name="unclaimed_member"),
    path(f"{CAMPAIGN}bots/", Bots.as_view(), name="bots"),
    path(f"{CAMPAIGN}bots/<int:number>/token/", BotToken.as_view(), name="bot_token"),
    path(f"{CAMPAIGN}hand-on/", campaigns.HandingOn.as_view(), name="hand_on"),
    path(f"{CAMPAIGN}invites/", invites.Invites.as_view(), name="invites"),
    path(f"{CAMPAIGN}invites/<str:code>/", invites.OneInvite.as_view(), name="invite"),
    path(f"{CAMPAIGN}claims/", invites.Claims.as_view(), name="claims"),
    path("invites/<str:code>/", invites.InvitePreview.as_view(), name="invitation"),
    path("invites/<str:code>/accept/", invites.Acceptance.as_view(), name="accept_invite"),
    path("invites/<str:code>/guests/", invites.Guests.as_view(), name="guests"),
]
