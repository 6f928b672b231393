export const platform = {
  audit: {
    platform_key: { created: 'Platform key created', revoked: 'Platform key revoked' },
    event_type: { added: 'Event type added', changed: 'Event type changed', deleted: 'Event type deleted' },
  },
}
