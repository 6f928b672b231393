import Negotiator from 'negotiator'
import { type Locale, locales } from './locales'

/** The person's own choice, else their browser's, else English. */
export function chooseLocale(cookie: string | undefined, acceptLanguage: string | null): Locale {
  const accepted = new Negotiator({ headers: { 'accept-language': acceptLanguage ?? '' } }).language([...locales])
  return locales.find((locale) => locale === cookie) ?? locales.find((locale) => locale === accepted) ?? 'en'
}
