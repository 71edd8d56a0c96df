import pytest

from campaigns.kernel.refusal import Unseen
from campaigns.models import Campaign
from campaigns.play.sessions import set_campaign_options
from campaigns.play.store import lock_campaign


def test_a_change_that_waited_behind_its_campaigns_deletion_is_told_that_it_is_gone(ann, campaign):
    owner = campaign.members.get(name="Ann")
    Campaign.objects.get(pk=campaign.pk).delete()
    with pytest.raises(Unseen):
        lock_campaign(campaign.pk)
    with pytest.raises(Unseen):
        set_campaign_options(owner, "board", {})
