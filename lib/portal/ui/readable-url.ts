import punycode from 'punycode.js'

const ORIGIN = /^(https?:\/\/(?:[^/@]*@)?)([^/:?#]+)/
const NON_ASCII_ESCAPES = /(?:%[89a-f][\da-f])+/gi
const LETTERS = /^[\p{L}\p{N}\p{M}]+$/u

/** A stored URL as its owner would write it. Only letters are decoded: `%2F` and invisible characters stay escaped. */
export function readableUrl(url: string): string {
  return url
    .replace(ORIGIN, (_, start: string, host: string) => start + decodeOrKeep(host, punycode.toUnicode))
    .replace(NON_ASCII_ESCAPES, (escapes) => {
      const text = decodeOrKeep(escapes, decodeURIComponent)
      return LETTERS.test(text) ? text : escapes
    })
}

function decodeOrKeep(text: string, decode: (text: string) => string): string {
  try {
    return decode(text)
  } catch {
    return text
  }
}
