export const locales = ['en', 'ru'] as const
export type Locale = (typeof locales)[number]

export const LOCALE_COOKIE = 'locale'

/** Each in its own language, so that anyone can find theirs. */
export const localeNames: Record<Locale, string> = { en: 'English', ru: 'Русский' }
