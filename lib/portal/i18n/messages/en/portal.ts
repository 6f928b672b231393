export const portal = {
  nav: {
    overview: 'Overview',
    endpoints: 'Endpoints',
    deliveries: 'Deliveries',
    lessons: 'Lessons',
    develop: 'For developers',
    events: 'Event catalog',
    reference: 'API reference',
    guide: 'Guide',
    manage: 'Your school',
    settings: 'Settings',
    audit: 'Audit log',
  },
  banner: {
    title: '{count, plural, one {An endpoint is failing} other {# endpoints are failing}}',
    text: 'Every attempt to deliver to <url></url> has failed since <since></since>.',
    action: 'See why',
    folded: '{count, plural, one {# problem needs} other {# problems need}} your attention',
  },
  overview: { description: 'How your webhooks are doing.', manage: 'Manage' },
  activity: {
    title: 'Activity',
    period: 'Period',
    periods: { '1h': '1 h', '24h': '24 h', '7d': '7 d', '30d': '30 d' },
    delivered: 'Delivered',
    failed: 'Failed attempts',
    successRate: 'Successful attempts',
    averageTime: 'Average answer time',
    attempts: 'Attempts',
    answerTime: 'Answer time, ms',
    ms: '{ms, number} ms',
    empty: 'Nothing was sent in this period.',
  },
  firstRun: {
    title: 'Set up webhooks',
    description: 'Three steps, and your server will hear about lessons, participants and your balance as they happen.',
    skip: 'Skip for now',
    url: {
      title: 'Tell us where to send events',
      description: 'A public HTTPS address on your server. Each event is a POST with JSON.',
    },
    listen: {
      summary: 'No public address yet? Receive events on your own computer',
      text: '<link>Make an API key</link> and run these commands. They bring your events to <code>localhost</code> with no tunnel, and print the secret to verify them with. The test button in step 3 reaches them too.',
    },
    secret: {
      title: 'Verify the signature',
      description: 'Put the secret in <code>WB_WEBHOOK_SECRET</code> on your server, and start from this handler.',
      later: 'Your signing secret will appear here once the URL is saved.',
    },
    test: {
      title: 'Send a test',
      description: 'We send <code>webhook.test</code>. Any 2xx answer counts as delivered.',
      inFeed:
        'Event <code>{id}</code> is in your feed, where <code>whiteboard listen</code> picks it up. To get events on your server, save its URL in step 1.',
    },
    done: {
      title: 'Your server is receiving events',
      text: 'Next, make sure that it refuses forged requests.',
      overview: 'Go to the overview',
    },
  },
}
