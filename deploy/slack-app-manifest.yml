# Paste this at https://api.slack.com/apps, under "Create New App", "From a manifest".
# It uses Socket Mode, which needs no public address. For the Events API instead, set socket_mode_enabled
# to false and fill in both request_url lines.
display_information:
  name: Precedent
  description: Reviews code in the thread where you mention it
features:
  bot_user:
    display_name: precedent
    always_online: false
oauth_config:
  scopes:
    bot:
      - app_mentions:read # to be summoned
      - channels:history # to read the thread it was summoned to
      - groups:history # the same in private channels; if you have none, drop it and message.groups
      - chat:write # to answer, in channels that it was invited to
      - files:read # to download a snippet
      - reactions:write # for 👀 and ✅
settings:
  event_subscriptions:
    # request_url: https://precedent.example.com/webhooks/slack
    bot_events:
      - app_mention
      - message.channels
      - message.groups
  interactivity:
    is_enabled: true
    # request_url: https://precedent.example.com/webhooks/slack
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
