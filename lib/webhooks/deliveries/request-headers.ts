/** Adds an endpoint's own headers to ours. Only `Accept` can be in both, since the others are refused on saving. */
export function withOwnHeaders(ours: Record<string, string>, own: Record<string, string>) {
  // Spreading objects is slow enough on Node 20 to show in a profile.
  const headers = Object.assign({}, ours)
  if (Object.keys(own).some((name) => name.toLowerCase() === 'accept')) delete headers.Accept
  return Object.assign(headers, own)
}

/** The headers that we set on every request. */
export const requestHeaders = (event: { id: number; type: string }, signature?: string): Record<string, string> => ({
  'Content-Type': 'application/json',
  // Some web firewalls take a request without it for a robot's.
  Accept: '*/*',
  'User-Agent': 'WhiteboardStudio-Webhooks/1.0',
  'X-Whiteboard-Event': event.type,
  'X-Whiteboard-Delivery': String(event.id),
  ...(signature && { 'X-Whiteboard-Signature': signature }),
})
