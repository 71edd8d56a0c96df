from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "campaigns.house_rules"
    verbose_name = "House rules"
