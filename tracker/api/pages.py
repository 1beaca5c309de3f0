"""The API's pages for people: tokens, and the reference."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from markupsafe import Markup

from tracker import access
from tracker.models import ApiToken
from tracker.services import tokens
from tracker.templating import macros
from tracker.views import forms


def _listing(request: HttpRequest) -> Markup:
    newest_first = ApiToken.objects.filter(user=access.signed_in(request)).order_by("-created_at")
    html: Markup = macros("api/parts.html").listing(newest_first)
    return html


@require_http_methods(["GET", "POST"])
def token_page(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "api/tokens.html", {"listing": _listing(request)})
    token = tokens.create(access.signed_in(request), forms.text(request.POST, "name"))
    shown = macros("api/parts.html").new_token(token, request.build_absolute_uri("/api/v1/"))
    return forms.partials(tokens=_listing(request), dialog=shown)


@require_POST
def revoke(request: HttpRequest, token_id: str) -> HttpResponse:
    tokens.revoke(access.signed_in(request), token_id)
    return forms.partials(tokens=_listing(request))


@require_GET
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
