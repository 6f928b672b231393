import { parseCookie } from 'cookie'

export const locales = ['en', 'ru'] as const
export type Locale = (typeof locales)[number]

export const LOCALE_COOKIE = 'locale'

/** The language that a person has switched this browser to, if they have. */
export const chosenLocaleIn = (cookies?: string | null) =>
  locales.find((locale) => locale === parseCookie(cookies ?? '')[LOCALE_COOKIE])

/** Each in its own language, so that anyone can find theirs. */
export const localeNames: Record<Locale, string> = { en: 'English', ru: 'Русский' }
