import * as en from './en'
import * as ru from './ru'

export const messages: Record<'en' | 'ru', typeof en> = { en, ru }
