import { cookies, headers } from 'next/headers'
import { getRequestConfig } from 'next-intl/server'
import { chooseLocale } from './choose-locale'
import { type Locale, LOCALE_COOKIE } from './locales'
import { messages } from './messages'

declare module 'next-intl' {
  interface AppConfig {
    Locale: Locale
    Messages: typeof messages.en
  }
}

export default getRequestConfig(async () => {
  const locale = chooseLocale((await cookies()).get(LOCALE_COOKIE)?.value, (await headers()).get('accept-language'))
  // The server does not know the reader's zone: <LocalTime> applies it in the browser.
  return { locale, messages: messages[locale], timeZone: 'UTC' }
})
