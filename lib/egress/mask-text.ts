/** A value as sent, and as servers tend to echo it: in a URL, in JSON, and in PHP's JSON, which escapes slashes. */
export function spellingsOf(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1)
  return [value, encodeURIComponent(value.toWellFormed()), json, json.replaceAll('/', '\\/')]
}

/** The first `length` characters of a text, with `****` for each concealed value, also one that runs past the cut. */
export function maskText(text: string, conceal: readonly string[], length: number): string {
  const spans: [start: number, end: number][] = []
  for (const value of new Set(conceal.filter(Boolean).flatMap(spellingsOf))) {
    for (let at = text.indexOf(value); at >= 0 && at < length; at = text.indexOf(value, at + 1)) {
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
