"""A session's title and cliffhanger, on its page in the chronicle and on the campaign's front page."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaigns.chronicle.models import Cliffhanger
from campaigns.chronicle.services import endings
from campaigns.chronicle.services.timeline import cliffhanger_of
from campaigns.kernel import limits
from campaigns.models import GameSession, Member
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import Paragraph
from campaigns.web.rendering import posted


class EndingForm(EditForm, forms.Form):
    title = forms.CharField(max_length=limits.NAME, required=False)
    cliffhanger = Paragraph(3, required=False, help_text="The next session opens with it.")
    cliffhanger.widget.attrs["maxlength"] = Cliffhanger.LONGEST


def ending_form(request: HttpRequest, me: Member, session: GameSession) -> EndingForm:
    initial = {"title": session.title, "cliffhanger": cliffhanger_of(session)}
    form = EndingForm(posted(request, "ending"), initial=initial)
    if not (me.is_owner or session.host_id == me.pk):
        del form.fields["title"]
    return form


def cliffhanger_panel(me: Member) -> dict[str, Any]:
    return {"cliffhanger": endings.latest_cliffhanger(me.campaign_id)}
