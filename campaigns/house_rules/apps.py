from django.apps import AppConfig

from campaigns import hooks
from campaigns.slots import Link, Panel


class HouseRulesConfig(AppConfig):
    name = "campaigns.house_rules"
    verbose_name = "House rules"

    play_links = [Link("House rules", "house_rules", order=30)]
    campaign_panels = [
        Panel("house_rules/open_votes.html", "campaigns.house_rules.pages.front_panel", order=20)
    ]
    home_panels = [Panel("house_rules/open_votes.html", "campaigns.house_rules.pages.home_panel", order=20)]

    def ready(self) -> None:
        from campaigns.house_rules.services import rules, voting

        hooks.steps_made.connect(rules.follow_hidden_lines)
        hooks.member_departed.connect(voting.close_complete_votes)
        hooks.downtime_found.connect(voting.move_deadlines)
