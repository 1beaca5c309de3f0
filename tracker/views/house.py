from django.urls import include, path

from tracker.views import house_pages

_pages = [
    path("", house_pages.page),
    path("body", house_pages.body),
    path("share", house_pages.share),
    path("item", house_pages.gear_page),
    path("gear", house_pages.gear),
]

urlpatterns = [
    path("c/<id:campaign_id>/house/", include(_pages)),
    path("library/<slug:system_id>/house/", include(_pages)),
]
