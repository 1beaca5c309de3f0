"""GMs' accounts: invitations, passwords, and sharing a campaign with co-GMs."""

from datetime import timedelta

from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.errors import Refusal
from tracker import access, news
from tracker.models import AccountLink, Campaign, SignInLink
from tracker.models.links import digest, new_code
from tracker.services import throttle
from tracker.services.once import locked

INVITATION_LIFE = timedelta(days=7)
RESET_LIFE = timedelta(days=1)
MAX_INVITATIONS = 50
MAX_CO_GMS = 20
MAX_NAME = 40
MAX_PASSWORD = 200


def _called(name: str) -> QuerySet[User]:
    return User.objects.filter(username__iexact=User.normalize_username(name.strip()))


def named(name: str) -> User:
    user = _called(name).filter(is_active=True).first()
    if user is None:
        raise Refusal(f"There is no account called “{name[:MAX_NAME]}”.", "name")
    return user


def open_links() -> QuerySet[AccountLink]:
    return AccountLink.objects.filter(expires_at__gt=timezone.now())


def link_with(code: str) -> QuerySet[AccountLink]:
    return open_links().filter(token_digest=digest(code))


def _new_link(life: timedelta, **fields: object) -> str:
    code = new_code()
    AccountLink.objects.filter(expires_at__lt=timezone.now()).delete()
    AccountLink.objects.create(token_digest=digest(code), expires_at=timezone.now() + life, **fields)
    return code


def invite(by: User | None, *, as_admin: bool = False) -> str:
    """Without `by`, it comes from the command line."""
    if by and open_links().filter(invited_by=by).count() >= MAX_INVITATIONS:
        raise Refusal(f"{MAX_INVITATIONS} of your invitations are open already. Withdraw some first.")
    return _new_link(INVITATION_LIFE, invited_by=by, as_admin=as_admin)


def withdraw(by: User, link_id: str) -> None:
    AccountLink.objects.filter(invited_by=by, id=link_id).delete()


def reset_password(user: User) -> str:
    AccountLink.objects.filter(user=user).delete()
    return _new_link(RESET_LIFE, user=user)


@transaction.atomic
def accept(link: AccountLink, name: str, password: str) -> User:
    """A refused name or password leaves the link as it was."""
    if not AccountLink.objects.filter(id=link.id).delete()[0]:
        raise Refusal("This link has just been used.")
    if link.user:
        _replace_password(link.user, password)
        return link.user
    return _create(name, password, is_admin=link.as_admin)


def sign_up(name: str, password: str, address: str) -> User:
    attempt = throttle.count("", address)
    try:
        return _create(name, password, is_admin=False)
    except Refusal:
        attempt.delete()  # it is accounts that are rationed here
        raise


def _create(name: str, password: str, *, is_admin: bool) -> User:
    user = User(username=User.normalize_username(name.strip()), is_staff=is_admin)
    try:
        User.username_validator(user.username[: MAX_NAME + 1])
    except ValidationError:
        raise Refusal("A name takes letters, digits and . _ - + @, with no spaces.", "name") from None
    if len(user.username) > MAX_NAME:
        raise Refusal(f"Use a name of at most {MAX_NAME} characters.", "name")
    taken = Refusal("That name is taken.", "name")
    if _called(user.username).exists():
        raise taken
    _set_password(user, password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise taken from None
    return user


def _set_password(user: User, password: str) -> None:
    if len(password) > MAX_PASSWORD:
        raise Refusal(f"Use a password of at most {MAX_PASSWORD} characters.", "password")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), "password") from None
    user.set_password(password)


@transaction.atomic
def _replace_password(user: User, password: str) -> None:
    """This signs out every other device: its session lapses, and with it its streams."""
    _set_password(user, password)
    user.save(update_fields=["password"])
    SignInLink.objects.filter(user=user).delete()
    AccountLink.objects.filter(user=user).delete()
    recheck_streams(user)


def recheck_streams(user: User) -> None:
    for campaign_id in access.campaigns_run_by(user.pk).values_list("id", flat=True):
        news.announce(news.News(campaign_id, aside=True))


def _with_password(name: str, password: str, address: str) -> User | None:
    known = _called(name).first()
    username = known.username if known else name
    attempt = throttle.count(username, address)
    user = authenticate(username=username, password=password)
    if user:
        throttle.forgive(attempt)
    return user


def sign_in(name: str, password: str, address: str) -> User:
    if user := _with_password(name, password, address):
        return user
    raise Refusal("That name and password do not go together.", "password")


def change_password(user: User, present: str, password: str, address: str) -> None:
    if not _with_password(user.username, present, address):
        raise Refusal("That is not your present password.", "present")
    _replace_password(user, password)


@transaction.atomic
def add_co_gm(campaign: Campaign, name: str) -> None:
    locked(campaign.id)
    user = named(name)
    if user.pk == campaign.owner_id:
        raise Refusal("That is the campaign's owner.", "name")
    if campaign.co_gms.count() >= MAX_CO_GMS:
        raise Refusal(f"A campaign can have at most {MAX_CO_GMS} co-GMs.", "name")
    campaign.co_gms.add(user)


@transaction.atomic
def remove_co_gm(campaign: Campaign, name: str) -> None:
    campaign.co_gms.remove(*campaign.co_gms.filter(username=name))
    news.announce(news.News(campaign.id, aside=True))
