from tests.campaigns.play.conftest import clock

__all__ = ["clock"]
