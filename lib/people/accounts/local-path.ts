const HERE = 'http://here.invalid'

/** The path and query of a page of this site, or null for anything that a browser would take elsewhere. */
export function localPath(given: unknown) {
  if (typeof given !== 'string' || !given.startsWith('/') || !URL.canParse(given, HERE)) return null
  const { origin, pathname, search } = new URL(given, HERE)
  // "/.//host" is local as given, and another host once its dot is resolved.
  return origin === HERE && !pathname.startsWith('//') ? pathname + search : null
}
