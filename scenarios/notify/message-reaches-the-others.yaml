title: A message notifies each other participant, and neither its author nor anyone outside
fixture: release-review
steps:
  - as: bob
    post: { conversation: $release, text: From a participant }
    notifies: { alice: chat_message, carol: chat_message }
    silent: others
    proves: notify.message
  - as: bob
    add: { conversation: $release, accounts: [$dave, $admin] }
  - as: alice
    post: { conversation: $release, text: From the creator }
    notifies: { bob: chat_message, carol: chat_message, dave: chat_message, admin: chat_message }
    silent: others
    proves: notify.message
  - as: admin
    post: { conversation: $release, text: From an admin who came late }
    notifies: { alice: chat_message, bob: chat_message, carol: chat_message, dave: chat_message }
    silent: others
    proves: notify.message
