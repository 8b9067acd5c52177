title: With no filter, the list has only what is unread
fixture: three-unread
steps:
  - as: bob
    notification: { conversation: $second }
    save: seen
  - as: bob
    ack: { notification: $seen.id, through: $seen.position }
  - as: bob
    notifications: { limit: 1, pages: all }
    expect: { notifications: { includes: [{ subject: { id: $first } }, { subject: { id: $third } }], each: { read: false } } }
    proves: notify.pages
  - as: bob
    notifications: { filter: all, limit: 2, pages: all }
    expect: { notifications: [{ subject: { id: $first } }, { subject: { id: $second } }, { subject: { id: $third } }] }
    proves: notify.pages
