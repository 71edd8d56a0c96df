from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.module_loading import autodiscover_modules

from campaigns import hooks
from campaigns.slots import Link


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "campaigns.web.admin_site.AdminSite"


class CampaignsConfig(AppConfig):
    default = True
    name = "campaigns"

    play_links = [Link("Table", "campaign", order=0)]
    party_links = [Link("Members", "members", order=20)]
    account_tabs = [
        Link("Profile", "profile", "user", order=0),
        Link("Password", "account_change_password", "lock", order=70),
        Link("API tokens", "tokens", "key", order=80),
    ]
    footer_links = [
        Link("Rules", "rulebooks", order=0),
        Link("API", "api:docs", order=50),
    ]

    def ready(self) -> None:
        from campaigns.play import child_work, timers

        hooks.steps_made.connect(timers.plan_due_work)
        hooks.steps_made.connect(child_work.plan_child_work)
        hooks.downtime_found.connect(timers.move_clocks)
        # Each app's kinds of due work are those that its `tasks` defines or imports.
        autodiscover_modules("tasks")
