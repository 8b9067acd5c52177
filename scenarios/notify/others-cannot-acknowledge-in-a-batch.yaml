title: A batch through another account's position acknowledges nothing, for either account
fixture: release-review
steps:
  - as: bob
    status: {}
    save: foreign
  - as: $who
    ack_all: { through: $foreign.position }
    for: { who: [$carol, $admin] }
    may_refuse: true
    keeps: [bob]
    proves: notify.private
    also:
      - { keeps: [carol], proves: notify.position }
