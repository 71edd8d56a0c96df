from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from campaigns.world.api import images, pins, showings, vault
from campaigns.world.models.images import PATH
from campaigns.world.pages import files

CAMPAIGN = "campaigns/<uuid:campaign_id>/"

router = SimpleRouter()
router.register("images", images.ImageViewSet)
router.register("pins", pins.PinViewSet)
router.register("showings", showings.ShowingViewSet)

api_urlpatterns = [
    path(f"{CAMPAIGN}images/", images.Upload.as_view(), name="upload_image"),
    path(f"{CAMPAIGN}images/allowance/", images.Allowance.as_view(), name="picture_allowance"),
    re_path(f"^{PATH}$", images.Pixels.as_view(), name="image_file"),
    path(f"{CAMPAIGN}pages/import/", vault.Import.as_view(), name="import_pages"),
    path(f"{CAMPAIGN}pages/import/preview/", vault.Preview.as_view(), name="preview_page_import"),
    path(f"{CAMPAIGN}pages/export/", vault.Export.as_view(), name="export_pages"),
    *router.urls,
]
urlpatterns = [
    path(f"{CAMPAIGN}world/pictures/", files.gallery, name="pictures"),
    path(f"{CAMPAIGN}world/import/", files.vault, name="import_vault"),
    path("pages/<int:page_id>/picture/", files.page_picture, name="page_picture"),
]
