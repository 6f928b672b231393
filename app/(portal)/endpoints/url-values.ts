import { MASK } from '@/lib/contract/limits'
import { readableUrl } from '@/lib/portal/ui/readable-url'

const MASKED_BASIC = `://${MASK}:${MASK}@`

/** An endpoint's URL as a form holds it: with no mask in it, which typing would make part of a value. */
export type UrlValues = { url: string; keepsBasic: boolean }

export const hasBasic = (storedUrl = '') => storedUrl.includes(MASKED_BASIC)

export const hasUser = (typedUrl: string) => /^[^/]*\/\/[^/?#]*@/.test(typedUrl)

export const urlValuesOf = (storedUrl = ''): UrlValues => ({
  url: readableUrl(storedUrl.replace(MASKED_BASIC, '://')),
  keepsBasic: hasBasic(storedUrl),
})

/** The URL to send. The API keeps the stored user and password for their mask, on the same host only. */
export function urlToSend({ url, keepsBasic }: UrlValues, storedUrl = '') {
  // Encoding the readable form again might change the case of its escapes.
  const given = url === urlValuesOf(storedUrl).url ? storedUrl.replace(MASKED_BASIC, '://') : url
  return keepsBasic && !hasUser(given) ? given.replace('://', MASKED_BASIC) : given
}

function placeOf(text: string) {
  if (!URL.canParse(text)) return undefined
  const { host, pathname, search } = new URL(text)
  return readableUrl(host + pathname + search)
}

/** Whether a typed URL leads where a stored one does. */
export const isSamePlace = (typedUrl: string, storedUrl: string) => placeOf(typedUrl) === placeOf(storedUrl)
