title: A wait ends with an error when its key is refused
judges: client
fixture: team
steps:
  - { key: wrong, wait: {}, proves: client.errors, also: [{ proves: client.wait }] }
