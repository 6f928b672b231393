const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/
const PRINTABLE_ASCII = /^[\t -~]*$/
const SET_BY_US = /^(host|content-type|content-length|user-agent|x-whiteboard-.*)$/
const STEERS_TRANSFER =
  /^(connection|proxy-connection|keep-alive|upgrade|expect|te|trailer|(transfer|content|accept)-encoding)$/

/** The first of an endpoint's own headers that could not be sent, and why. Never quotes a value: it may be a secret. */
export function findHeaderFault(headers: Record<string, string>): { name: string; detail: string } | null {
  const seen = new Set<string>()
  for (const [name, value] of Object.entries(headers)) {
    const fault = seen.has(name.toLowerCase()) ? 'is given twice, in different letter case' : faultOf(name, value)
    if (fault) return { name, detail: `The header ${JSON.stringify(name)} ${fault}.` }
    seen.add(name.toLowerCase())
  }
  return null
}

function faultOf(name: string, value: string): string | null {
  if (!TOKEN.test(name)) return 'has a name that HTTP cannot carry: use Latin letters, digits and hyphens'
  if (SET_BY_US.test(name.toLowerCase())) return 'is one that we set ourselves: choose another name'
  if (STEERS_TRANSFER.test(name.toLowerCase())) return 'steers how the request travels, so it cannot be changed'
  if (/[\r\n]/.test(value)) return 'has a line break in its value'
  if (!PRINTABLE_ASCII.test(value)) return 'has a value that is not printable ASCII: percent-encode it or use Base64'
  return null
}
