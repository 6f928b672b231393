import * as en from './en'
import * as ru from './ru'

// Spread, because a module object cannot be passed to a client component.
export const messages: Record<'en' | 'ru', typeof en> = { en: { ...en }, ru: { ...ru } }
