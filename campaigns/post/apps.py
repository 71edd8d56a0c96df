from django.apps import AppConfig

from campaigns import hooks
from campaigns.slots import Link, Panel


class PostConfig(AppConfig):
    name = "campaigns.post"
    verbose_name = "Play by post"

    play_links = [Link("Evenings", "evenings", order=20)]
    account_tabs = [
        Link("Notices", "notices", "bell", order=10),
        Link("Time off", "time_off", "moon", order=20),
    ]
    campaign_panels = [
        Panel("post/campaign_panel.html", "campaigns.post.pages.panels.on_campaign", aside=True, order=10),
        Panel("post/reach_panel.html", "campaigns.post.pages.panels.unreached_member", order=5),
    ]
    home_panels = [
        Panel("post/home_panel.html", "campaigns.post.pages.panels.on_home", order=10),
        Panel("post/reach_panel.html", "campaigns.post.pages.panels.unreached", order=20),
    ]

    def ready(self) -> None:
        from campaigns.post.services import delivery, preferences, votes, waits

        hooks.steps_made.connect(waits.watch_waits)
        hooks.deadline_proposed.connect(preferences.spare_time_off)
        hooks.house_vote_opened.connect(votes.call_voters)
        hooks.webhook_turned_off.connect(delivery.tell_owners)
