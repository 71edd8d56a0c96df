from decks.services.trials import play_trial

__all__ = ["play_trial"]
