from django.urls import URLPattern, path, re_path
from rest_framework.routers import SimpleRouter

from campaigns.world.api import images
from campaigns.world.models.images import PATH

CAMPAIGN = "campaigns/<uuid:campaign_id>/"

router = SimpleRouter()
router.register("images", images.ImageViewSet)

api_urlpatterns = [
    path(f"{CAMPAIGN}images/", images.Upload.as_view(), name="upload_image"),
    path(f"{CAMPAIGN}images/allowance/", images.Allowance.as_view(), name="picture_allowance"),
    re_path(f"^{PATH}$", images.Pixels.as_view(), name="image_file"),
    *router.urls,
]
urlpatterns: list[URLPattern] = []
