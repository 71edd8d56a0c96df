"""The admin for accounts and campaigns. It changes membership through the same services as the pages."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import Count, Q, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils import timezone

from campaigns.broadcast import access_changed
from campaigns.kernel.refusal import Refusal
from campaigns.models import Campaign, Invite, Member, Role, SecretLink, Token, User
from campaigns.people.names import tidy_name
from campaigns.people.services import accounts, logins, membership
from campaigns.play.admin import SiteMadeAdmin

admin.site.site_header = admin.site.site_title = "Wicked Table"
# The admin's own login form would not count failures.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


class NamedForm(ModelForm[Any]):
    def clean_name(self) -> str:
        try:
            return self.cleaned_data["name"] and tidy_name(self.cleaned_data["name"])
        except ValidationError as error:
            raise ValidationError(error.messages) from None


class AccountForm(NamedForm, UserChangeForm[User]):
    pass


class Members(admin.TabularInline[Member, Any]):
    model = Member
    fields = readonly_fields = ("campaign", "number", "name", "user", "role", "active")
    extra = max_num = 0
    can_delete = False
    show_change_link = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return super().get_queryset(request).select_related("campaign", "user")


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    list_display = ["username", "name", "email", "is_guest", "is_staff", "is_active", "last_login"]
    list_filter = ["is_guest", "is_staff", "is_active"]
    search_fields = ["username", "name", "email"]
    readonly_fields = ["is_guest", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "name", "email", *readonly_fields]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser"]}),
    ]
    inlines = [Members]
    actions = ["show_reset_links"]
    form = AccountForm

    @admin.action(description="Make a password reset link", permissions=["change"])
    def show_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            self.message_user(request, f"For {user.username}: {logins.reset_link(user)}")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "email" in form.changed_data:
            accounts.change_email(obj, obj.email)
        access_changed(obj.pk)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django's own list would forbid the deletion for any row that the admin cannot delete by itself.
        listed, doomed = [], 0
        for user in objs:
            listed.append(f"{user.username}, with their tokens and preferences. What they wrote stays.")
            for each in accounts.sole_ownerships(user):
                doomed += each.heir is None
                fate = f"passes to {each.heir}" if each.heir else "is deleted, since nobody else is in it"
                listed.append(f"The campaign “{each.campaign}” {fate}.")
        return listed, {"users": len(objs)} | ({"campaigns": doomed} if doomed else {}), set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        accounts.delete_account(obj)

    delete_queryset = SiteMadeAdmin.delete_queryset


@admin.register(Campaign)
class CampaignAdmin(SiteMadeAdmin):
    list_display = ["name", "member_count", "created_at", "updated_at"]
    search_fields = ["name", "description"]
    date_hierarchy = "created_at"
    fields = ["name", "description"]
    form = NamedForm
    ordering = ["-created_at"]
    inlines = [Members]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        active = Count("members", filter=Q(members__active=True))
        counted: QuerySet[Any] = super().get_queryset(request).annotate(active=active)
        return counted

    @admin.display(description="Members", ordering="active")
    def member_count(self, campaign: Any) -> int:
        return int(campaign.active)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Listing what goes would load years of play, and read-only records would forbid the deletion.
        listed = [f"{each}, with all its members, sessions and records" for each in objs]
        return listed, {"campaigns": len(listed)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        membership.erase(obj)


@admin.register(Member)
class MemberAdmin(SiteMadeAdmin):
    list_display = ["name", "campaign", "user", "role", "active"]
    list_filter = ["role", "active", ("user", admin.EmptyFieldListFilter)]
    list_select_related = ["campaign", "user"]
    search_fields = ["name", "user__username", "campaign__name"]
    readonly_fields = ["campaign", "user", "number", "role", "active"]
    actions = ["make_owners", "remove"]
    form = NamedForm

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        membership.rename_member(obj, obj, obj.name)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Make owners", permissions=["change"])
    def make_owners(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        for member in members.filter(active=True):
            membership.set_role(member, Role.OWNER)

    @admin.action(description="Remove from their campaign", permissions=["change"])
    def remove(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        for member in members:
            try:
                membership.depart(member, removed=True)
            except Refusal as refusal:
                self.message_user(request, f"{member}: {refusal}", messages.ERROR)


@admin.register(Invite)
class InviteAdmin(SiteMadeAdmin):
    list_display = ["campaign", "role", "state", "used", "uses", "expires"]
    list_filter = ["role", "revoked"]
    search_fields = ["campaign__name"]
    readonly_fields = ["campaign", "role", "uses", "used"]
    actions = ["revoke"]

    @admin.action(description="Revoke", permissions=["change"])
    def revoke(self, request: HttpRequest, invites: QuerySet[Invite]) -> None:
        invites.update(revoked=True, updated_at=timezone.now())


@admin.register(Token)
class TokenAdmin(SiteMadeAdmin):
    list_display = fields = readonly_fields = ("name", "user", "scopes", "campaign", "expiry", "last_used")
    list_select_related = ["user", "campaign"]
    search_fields = ["name", "user__username"]

    def delete_model(self, request: HttpRequest, obj: Token) -> None:
        obj.delete()
        access_changed(obj.user_id)


@admin.register(SecretLink)
class SecretLinkAdmin(SiteMadeAdmin):
    list_display = fields = readonly_fields = ("purpose", "user", "member", "expires", "created_at")
    list_filter = ["purpose"]
    list_select_related = ["user", "member"]
