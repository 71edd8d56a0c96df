from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.world.models.pages import Page

MOST_PINS = 200
_SHARE = [MinValueValidator(0), MaxValueValidator(1)]


class Pin(models.Model):
    """A spot on a page's picture that leads to another page."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="pins", help_text="The map.")
    target = models.ForeignKey(Page, models.CASCADE, related_name="+", help_text="The page that it leads to.")
    x = models.FloatField(validators=_SHARE, help_text="From 0 at the picture's left edge to 1 at its right.")
    y = models.FloatField(validators=_SHARE, help_text="From 0 at its top to 1 at its bottom.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(x__range=(0, 1), y__range=(0, 1)), name="pin_on_the_map"
            )
        ]

    def __str__(self) -> str:
        return f"Pin {self.pk}"
