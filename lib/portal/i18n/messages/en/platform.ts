export const platform = {
  title: 'Platform',
  description: 'How the platform reaches this service, what it may publish, and what it hears back.',
  webhooks: {
    title: 'The platform’s own webhooks',
    description: 'They have endpoints, a log and a secret, on the same pages as a partner’s.',
    caption: 'Platform’s webhooks',
    open: 'Open webhooks',
  },
  keys: {
    title: 'Platform keys',
    description: 'Each can do all that <code>PLATFORM_API_KEY</code> can, and is made or revoked with no restart.',
    newTitle: 'New platform key',
    revokeText:
      'Every instance will refuse <code>{key}</code>, publishes and presence reports included. See that the platform has another key first.',
    emptyTitle: 'No platform keys',
    emptyText:
      'Only <code>PLATFORM_API_KEY</code> works. Give each of the platform’s services a key, and the audit log will name it.',
  },
  types: {
    title: 'Added event types',
    description: 'An endpoint gets one only if its filter names it, or is <code>*</code>.',
    add: 'Add type',
    newTitle: 'New event type',
    type: 'Type',
    typeHint: 'Latin words joined by dots, such as <code>lesson.recording_ready</code>.',
    changed: 'Changed',
    actions: 'Actions',
    edit: 'Edit',
    editText:
      'The change holds for new events. Partners’ code reads this type, so add fields, and do not remove or rename any.',
    inEnglish: 'Description in English',
    inRussian: 'Description in Russian',
    schema: 'JSON Schema',
    schemaHint: 'Of the event’s <code>data</code>. It may refer only to its own parts.',
    example: 'Example',
    exampleHint: 'A <code>data</code> that fits the schema. The catalog shows it, and sandbox samples carry it.',
    save: 'Save',
    saved: 'Event type saved',
    taken: 'This type exists already. Edit it in the list.',
    notJson: 'This is not JSON:',
    refused: {
      type: 'A type with this name cannot be added:',
      schema: 'This schema cannot be used:',
      example: 'The example does not fit:',
    },
    delete: 'Delete',
    deleteTitle: 'Delete this event type?',
    deleteText:
      'Publishing <code>{type}</code> will be refused. Events that we have accepted are still delivered, and partners’ filters keep its name.',
    deleted: 'Event type deleted',
    emptyTitle: 'No types of your own',
    emptyText: 'Add one, such as <code>lesson.recording_ready</code>, and the platform can publish it at once.',
  },
  filter: {
    standard: 'Standard events',
    every: 'Standard and added events',
    everyHint: 'Types that the platform adds later too. Your server must ignore those that it does not know.',
    added: 'Added type',
    deleted: 'No longer sent',
  },
  catalog: {
    addedText:
      'An endpoint gets this type only if you choose it, or all added types, in its settings. In the feed, ask for it with <code>type</code>.',
  },
  audit: {
    partner: { created: 'Partner created', renamed: 'Partner renamed', erased: 'Partner erased' },
    portal_link: { made: 'Portal link made', used: 'Portal link used' },
    platform_key: { created: 'Platform key created', revoked: 'Platform key revoked' },
    event_type: { added: 'Event type added', changed: 'Event type changed', deleted: 'Event type deleted' },
  },
}
