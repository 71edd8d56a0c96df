import pytest

from campaigns.models import Campaign, GameSession, Member, PrivateData, Step, Token, User
from campaigns.row_lookup import row_where
from tests.support.tables import Table


def typed(row):
    return {name: (type(value), str(value)) for name, value in vars(row).items() if name != "_state"}


def test_a_row_reads_just_as_it_does_through_the_orm(ann, bo):
    table = Table.start("pebbles", ann, bo)
    PrivateData.objects.create(session_id=table.id, seat=0, member=ann.member, data={"stars": ["é", 1]})
    for model in (Campaign, GameSession, Member, PrivateData, Step, Token, User):
        row = model.objects.first()
        assert typed(row_where(model, **{model._meta.pk.name: row.pk})) == typed(row)
    assert row_where(Member, campaign=ann.member.campaign_id, user=bo.user.pk, active=True) == bo.member
    with pytest.raises(Member.DoesNotExist):
        row_where(Member, campaign=ann.member.campaign_id, user=bo.user.pk, active=False)
