from tracker.models import imports  # noqa: F401
from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
