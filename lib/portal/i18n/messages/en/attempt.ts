export const attempt = {
  headers: 'Some response headers',
  requests: '{count} requests',
  repeated: {
    closed_connection: 'A kept-alive connection turned out to be closed, so we sent the request again on a new one.',
    other_secret: 'A request was refused while two secrets were in use, so we sent it again with the old one last.',
    shown: 'The last request is shown.',
  },
  stages: {
    title: 'Stages',
    name: 'Name look-up',
    connection: 'Connection',
    handshake: 'TLS handshake',
    request: 'Request',
    answer: 'Answer',
    failed: '(failed)',
    notReached: 'not reached',
  },
  advice: {
    apply: 'Use this URL',
    applied: 'Saved. The next attempt goes to the new URL.',
    settings: 'Open the endpoint’s settings',
    moved: 'The endpoint’s URL has been changed since this attempt.',
  },
}
