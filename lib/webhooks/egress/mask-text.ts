const HTML_ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }
const APOSTROPHES = ["'", '&#x27;', '&#39;', '&#039;', '&apos;']

/** A value as sent, and as servers tend to echo it: in a URL, in HTML, and in the JSON of Node, Python and PHP. */
export function spellingsOf(value: string): string[] {
  const html = value.replace(/[&<>"]/g, (character) => HTML_ENTITIES[character]!)
  const json = JSON.stringify(value).slice(1, -1)
  const asciiJson = json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  return [
    value,
    encodeURIComponent(value.toWellFormed()),
    ...APOSTROPHES.map((apostrophe) => html.replaceAll("'", apostrophe)),
    ...[json, asciiJson].flatMap((spelling) => [spelling, spelling.replaceAll('/', '\\/')]),
  ]
}

/** The first `length` characters of a text, with `****` for each concealed value, also one that runs past the cut. */
export function maskText(text: string, conceal: readonly string[], length: number): string {
  const spans: [start: number, end: number][] = []
  for (const value of new Set(conceal.filter(Boolean).flatMap(spellingsOf))) {
    for (let at = text.indexOf(value); at >= 0 && at < length; at = text.indexOf(value, at + value.length)) {
      spans.push([at, at + value.length])
    }
  }

  let masked = ''
  let copied = 0
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (start >= copied) masked += `${text.slice(copied, start)}****`
    copied = Math.max(copied, end)
  }
  return masked + text.slice(copied, length)
}
