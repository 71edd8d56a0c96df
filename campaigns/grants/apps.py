from django.apps import AppConfig


class GrantsConfig(AppConfig):
    name = "campaigns.grants"
    verbose_name = "OAuth"
