"""Signing in with a password, a GM's own account, invitations, and co-GMs."""

from django.conf import settings
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from markupsafe import Markup

from rules.errors import Refusal
from tracker import access
from tracker.services import accounts
from tracker.templating import macros
from tracker.views import errors, forms, invite
from tracker.views.gm import address_of

shows_and_takes = require_http_methods(["GET", "POST"])


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def _name(request: HttpRequest) -> str:
    return forms.text(request.POST, "name")


def _new_password(request: HttpRequest) -> str:
    password = forms.text(request.POST, "password")
    if password != forms.text(request.POST, "again"):
        raise Refusal("The two passwords differ.", "again")
    return password


def _enter(request: HttpRequest, user: User) -> HttpResponse:
    login(request, user)
    return HttpResponseClientRedirect(reverse("home"))


@shows_and_takes
def sign_in(request: HttpRequest) -> HttpResponse:
    """The form also stands in for any page that needs it, and signing in reloads that page."""
    if request.method == "GET":
        return redirect("home") if request.user.is_authenticated else errors.sign_in_form(request, 200)
    login(request, accounts.sign_in(_name(request), forms.text(request.POST, "password"), _address(request)))
    return HttpResponseClientRefresh()


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    logout(request)
    accounts.recheck_streams(user)
    return HttpResponseClientRedirect(reverse("password_sign_in"))


@shows_and_takes
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        return errors.problem(request, "Sign-up is closed. Ask whoever runs this for an invitation.", 403)
    if request.method == "GET":
        return render(request, "accounts/welcome.html", {"known": None})
    return _enter(request, accounts.sign_up(_name(request), _new_password(request), _address(request)))


@shows_and_takes
def welcome(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link does not use it up, since chat programs open links to preview them."""
    link = accounts.link_with(code).first()
    if link is None:
        return errors.problem(request, "This link has expired or has been used. Ask for a new one.", 404)
    if request.method == "GET":
        return render(request, "accounts/welcome.html", {"known": link.user})
    return _enter(request, accounts.accept(link, _name(request), _new_password(request)))


def _invitations(user: User, link: str = "") -> Markup:
    open_ones = accounts.open_links().filter(invited_by=user).order_by("-expires_at")
    html: Markup = macros("accounts/parts.html").invitations(open_ones, link, accounts.INVITATION_LIFE.days)
    return html


@require_GET
def account(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    return render(request, "accounts/account.html", {"user": user, "invitations": _invitations(user)})


@require_POST
def password(request: HttpRequest) -> HttpResponse:
    user, present = access.signed_in(request), forms.text(request.POST, "present")
    accounts.change_password(user, present, _new_password(request), _address(request))
    update_session_auth_hash(request, user)
    return forms.partials(**{"password-change": macros("accounts/parts.html").password_changed()})


@require_POST
def invitations(request: HttpRequest) -> HttpResponse:
    user = access.admin(request)
    if withdrawn := forms.text(request.POST, "withdraw"):
        accounts.withdraw(user, withdrawn)
        return forms.partials(invitations=_invitations(user))
    link = invite.outside_address(request, "") + reverse("welcome", args=[accounts.invite(user)])
    return forms.partials(invitations=_invitations(user, link))


@shows_and_takes
def co_gms(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The owner adds and removes co-GMs. A co-GM can only leave."""
    user, campaign = access.signed_in(request), access.gm_campaign(request, campaign_id)
    if request.method == "GET":
        back = address_of(campaign.id, campaign.opened_encounter)
        context = {"campaign": campaign, "user": user, "back": back}
        return render(request, "accounts/co-gms.html", context)
    removed = forms.text(request.POST, "remove")
    if campaign.owner != user:
        if removed != user.username:
            raise Http404
        accounts.remove_co_gm(campaign, removed)
        return HttpResponseClientRedirect(reverse("home"))
    if removed:
        accounts.remove_co_gm(campaign, removed)
    else:
        accounts.add_co_gm(campaign, _name(request))
    return HttpResponseClientRefresh()


urlpatterns = [
    path("sign-in", sign_in, name="password_sign_in"),
    path("sign-out", sign_out, name="sign_out"),
    path("sign-up", sign_up, name="sign_up"),
    path("welcome/<slug:code>", welcome, name="welcome"),
    path("account", account, name="account"),
    path("account/password", password, name="password"),
    path("account/invitations", invitations, name="invitations"),
    path("c/<id:campaign_id>/co-gms", co_gms, name="co_gms"),
    path("health", errors.health, name="health"),
]
