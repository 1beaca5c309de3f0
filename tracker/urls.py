from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from tracker.views import (
    campaign,
    commands,
    dialogs,
    display,
    gm,
    home,
    invite,
    library,
    player,
    player_dialogs,
    records,
)


class IdConverter(StringConverter):
    regex = "[0-9a-f]{16}"


register_converter(IdConverter, "id")

# Served under both the campaign and each of its encounters, so that pages can use relative addresses.
table = [
    path("stream", gm.stream),
    path("desk", commands.desk),
    path("command", commands.command),
    path("add", commands.add),
    path("suggest", dialogs.suggest),
    path("answer", commands.answer),
    path("approve", commands.approve),
    path("dismiss", commands.dismiss),
    path("undo", commands.undo),
    path("redo", commands.redo),
    path("correct", commands.correct),
    path("initiatives", commands.initiatives),
    path("loot", commands.loot),
    path("finish", commands.finish),
    path("prepare", campaign.prepare),
    path("save-creature", library.save_combatant),
    path("catalog", dialogs.catalog),
    path("editor", dialogs.editor),
    path("item", dialogs.item),
    path("wound", dialogs.wound),
    path("result", dialogs.result),
    path("initiative", dialogs.initiative),
    path("attendance", dialogs.attendance),
    path("spoils", dialogs.spoils),
    path("invite", invite.invite),
    path("phones", invite.manage_phones),
    path("log", records.log),
    path("summary", records.summary),
    path("sheet", records.sheet),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/<slug:token>", home.sign_in, name="sign_in"),
    path("device-link", home.device_link, name="device_link"),
    path("campaigns/new", home.create, name="create"),
    path("campaigns/sample", home.sample, name="sample"),
    path("c/<id:campaign_id>/", gm.page, name="campaign"),
    path("c/<id:campaign_id>/", include(table)),
    path("c/<id:campaign_id>/e/<id:encounter_id>/", gm.page, name="encounter"),
    path("c/<id:campaign_id>/e/<id:encounter_id>/", include(table)),
    path("c/<id:campaign_id>/settings", campaign.settings, name="settings"),
    path("c/<id:campaign_id>/delete", campaign.delete, name="delete"),
    path("c/<id:campaign_id>/restore", campaign.restore, name="restore"),
    path("library/<slug:system_id>/", library.page, name="library"),
    path("library/<slug:system_id>/copy", library.copy, name="library_copy"),
    path("creature/<id:entry_id>/", library.entry_page, name="creature"),
    path("creature/<id:entry_id>/editor", library.editor),
    path("creature/<id:entry_id>/catalog", library.catalog),
    path("creature/<id:entry_id>/command", library.command),
    path("creature/<id:entry_id>/delete", library.set_deleted, name="creature_delete"),
    path("join/<slug:code>", player.join, name="join"),
    path("play/<id:campaign_id>/", player.page, name="play"),
    path("play/<id:campaign_id>/stream", player.stream),
    path("play/<id:campaign_id>/command", player.command),
    path("play/<id:campaign_id>/answer", player.answer),
    path("play/<id:campaign_id>/dismiss", player.dismiss),
    path("play/<id:campaign_id>/attack", player_dialogs.attack),
    path("play/<id:campaign_id>/initiative", player_dialogs.initiative),
    path("play/<id:campaign_id>/spot", player_dialogs.spot),
    path("play/<id:campaign_id>/result", player_dialogs.result),
    path("play/<id:campaign_id>/past", player_dialogs.past),
    path("display/<slug:code>/", display.page, name="display"),
    path("display/<slug:code>/stream", display.stream),
    path("", include("tracker.views.accounts")),
    path("", include("tracker.views.house")),
    path("", include("tracker.views.transfer")),
    path("", include("tracker.views.forecast")),
    path("api/", include("tracker.api.urls")),
]

handler400 = "tracker.views.errors.bad_request"
