from django.urls import path

from campaigns.world.api.chat import CampaignChatLineView, CampaignChatView
from campaigns.world.pages.chat import chat_page

CHAT = "campaigns/<uuid:campaign_id>/chat/"

urlpatterns = [path(CHAT, chat_page, name="campaign_chat")]
api_urlpatterns = [
    path(CHAT, CampaignChatView.as_view(), name="campaign-chat"),
    path(f"{CHAT}<int:line_id>/", CampaignChatLineView.as_view(), name="campaign-chat-line"),
]
