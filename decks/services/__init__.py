"""The one way to change cards, tracks, decks and encounters, and to bring them to a fight."""

from decks.services.choices import FightChoices, combatant_for, encounter_choices, encounter_for

__all__ = ["FightChoices", "combatant_for", "encounter_choices", "encounter_for"]
