from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.kernel import limits
from campaigns.models import Campaign
from campaigns.post.models import Evening
from characters.models import CanonFact

LONGEST = "a\n" * (limits.TEXT // 2 - 1) + "zz"


@pytest.mark.parametrize(
    ("page", "model", "field"),
    [
        ("settings/", Campaign, "description"),
        ("evenings/", Evening, "note"),
        ("cast/canon/", CanonFact, "text"),
    ],
)
def test_a_line_break_counts_once_as_it_does_in_the_browser(ann, campaign, page, model, field):
    day = (timezone.now() + timedelta(days=7)).date()
    form = {"name": "A", "do": "describe", "day": day, "starts_at": "19:30", "time_zone": "UTC", "hours": 3}
    ann.site.post(campaign.get_absolute_url() + page, form | {field: LONGEST.replace("\n", "\r\n")})
    assert model.objects.filter(**{field: LONGEST}).exists()
