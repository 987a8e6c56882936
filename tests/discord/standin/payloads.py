"""Things as Discord's API writes them."""

from tests.discord.standin.world import DIRECT

_JOINED = "2026-01-01T00:00:00+00:00"


def _nulls(names):
    return dict.fromkeys(names.split())


def user(each):
    plain = {
        "discriminator": "0",
        "public_flags": 0,
        "flags": 0,
        **_nulls("avatar global_name primary_guild"),
    }
    return {"id": str(each.id), "username": each.name, "bot": each.is_bot, **plain}


def own_user(world):
    return {**user(world.bot), "mfa_enabled": False, "locale": "en-US"}


def application(world):
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": "",
        "verify_key": "00",
        "flags": 0,
        "flags_new": "0",
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(world.owner),
        "redirect_uris": [],
        "eligible_oauth2_scopes": [],
        "explicit_content_filter": 0,
        **{f"approximate_{each}_count": 0 for each in ("guild", "user_install", "user_authorization")},
        **_nulls("icon type interactions_endpoint_url role_connections_verification_url team"),
    }


def member(each):
    return {
        "user": user(each),
        "roles": [str(role) for role in each.roles],
        "joined_at": _JOINED,
        "flags": 0,
        **dict.fromkeys(["pending", "mute", "deaf"], False),
        **_nulls("avatar banner communication_disabled_until nick premium_since"),
    }


def role(each):
    return {
        "id": str(each.id),
        "name": each.name,
        "permissions": str(each.permissions),
        "colors": {"primary_color": 0, **_nulls("secondary_color tertiary_color")},
        **dict.fromkeys(["position", "color", "flags"], 0),
        **dict.fromkeys(["hoist", "managed", "mentionable"], False),
        **_nulls("icon unicode_emoji"),
    }


def guild(world):
    zeros = "system_channel_flags verification_level default_message_notifications mfa_level nsfw_level"
    zeros += " explicit_content_filter premium_tier premium_subscription_count max_video_channel_users"
    return {
        "id": str(world.id),
        "name": "The Table",
        "owner_id": str(world.owner.id),
        "roles": [role(each) for each in world.roles.values()],
        "region": "deprecated",
        "afk_timeout": 300,
        "max_members": 500_000,
        "max_stage_video_channel_users": 50,
        "preferred_locale": "en-US",
        **dict.fromkeys(zeros.split(), 0),
        **dict.fromkeys(["widget_enabled", "premium_progress_bar_enabled", "nsfw"], False),
        **{name: [] for name in ("features", "emojis", "stickers")},
        **_nulls("icon description home_header splash discovery_splash banner application_id afk_channel_id"),
        **_nulls("system_channel_id widget_channel_id max_presences vanity_url_code rules_channel_id"),
        **_nulls("safety_alerts_channel_id public_updates_channel_id incidents_data"),
    }


def channel(world, each):
    if each.type == DIRECT:
        (to,) = (world.users[id] for id, direct in world.direct.items() if direct is each)
        return {"id": str(each.id), "type": DIRECT, "flags": 0, "recipients": [user(to)]}
    return {
        "id": str(each.id),
        "type": each.type,
        "guild_id": str(world.id),
        "name": each.name,
        "topic": each.topic,
        "parent_id": each.parent and str(each.parent),
        "last_message_id": str(each.messages[-1].id) if each.messages else None,
        "position": 0,
        "flags": 0,
        "permission_overwrites": [
            {"id": str(id), "type": kind, "allow": str(allow), "deny": str(deny)}
            for id, (kind, allow, deny) in each.overwrites.items()
        ],
    }


def thread(world, parent):
    """A new public thread in a channel."""
    return {
        "id": str(world.new_id()),
        "type": 11,
        "guild_id": str(world.id),
        "name": "a thread",
        "parent_id": str(parent.id),
        "owner_id": str(world.owner.id),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 1440,
            "archive_timestamp": world.now().isoformat(),
        },
    }


def attachment(world, cdn, name, data):
    id = world.new_id()
    world.files[id] = data
    url = f"{cdn}/attachments/{id}"
    kind = "image/png" if name.endswith(".png") else "text/plain; charset=utf-8"
    return {
        "id": str(id),
        "filename": name,
        "size": len(data),
        "url": url,
        "proxy_url": url,
        "content_type": kind,
    }


def message(world, cdn, each):
    numbers = iter(range(1, 100))
    return {
        "id": str(each.id),
        "type": 0,
        "channel_id": str(each.channel),
        "author": user(each.author),
        "content": each.content,
        "timestamp": each.at,
        "edited_timestamp": None,
        "flags": each.flags,
        "attachments": [attachment(world, cdn, *file) for file in each.files.items()],
        "components": [
            {
                **row,
                "id": next(numbers),
                "components": [{**it, "id": next(numbers)} for it in row["components"]],
            }
            for row in each.components
        ],
        **{name: [] for name in ("mentions", "mention_roles", "embeds")},
        **dict.fromkeys(["pinned", "mention_everyone", "tts"], False),
    }


def command(world, each):
    sent = {key: value for key, value in each.items() if value is not None and key != "nsfw"}
    ids = {"id": str(world.new_id()), "application_id": str(world.bot.id), "version": "1"}
    return {"description": "", "default_member_permissions": None, **sent, **ids}
