from django.apps import AppConfig

from campaigns import hooks
from campaigns.slots import Panel


class WebhooksConfig(AppConfig):
    name = "campaigns.webhooks"

    campaign_panels = [
        Panel("webhooks/turned_off_panel.html", "campaigns.webhooks.pages.turned_off", order=5),
    ]
    settings_panels = [
        Panel("webhooks/mention_panel.html", "campaigns.webhooks.pages.mention_panel"),
        Panel("webhooks/panel.html", "campaigns.webhooks.pages.panel", aside=True),
    ]

    def ready(self) -> None:
        from campaigns.webhooks.services import backlog, sending

        watcher = backlog.BacklogWatcher(sending.schedule_sending)
        hooks.messages_published.connect(watcher.on_messages, weak=False)
        hooks.sweep_started.connect(watcher.on_sweep, weak=False)
