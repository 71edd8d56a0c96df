from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "campaigns.chronicle"
