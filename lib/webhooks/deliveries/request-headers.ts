/** The headers that we set on every request. */
export const requestHeaders = (event: { id: number; type: string }, signature?: string): Record<string, string> => ({
  'Content-Type': 'application/json',
  'User-Agent': 'WhiteboardStudio-Webhooks/1.0',
  'X-Whiteboard-Event': event.type,
  'X-Whiteboard-Delivery': String(event.id),
  ...(signature && { 'X-Whiteboard-Signature': signature }),
})
