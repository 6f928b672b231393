'use client'

import dynamic from 'next/dynamic'
import { type Messages, NextIntlClientProvider } from 'next-intl'
import { type ReactNode, use } from 'react'
import { type Locale, SERVER_TIME_ZONE } from './locales'

const importers = { en: () => import('./messages/en'), ru: () => import('./messages/ru') }
const imported: Partial<Record<Locale, Promise<Messages>>> = {}
const importOnce = (locale: Locale) => (imported[locale] ??= importers[locale]())

/**
 * These show nothing, and make the page ask for its language's script along with the others. A provider for each
 * language would do that too, but a switch would then empty the page's forms.
 */
const preloaders = {
  en: dynamic(() => import('./messages/en').then(() => () => null)),
  ru: dynamic(() => import('./messages/ru').then(() => () => null)),
}

/** The messages come as a script, which the browser keeps. Passed from the server, they would be most of every page. */
export function MessagesProvider({ locale, children }: { locale: Locale; children: ReactNode }) {
  const Preloader = preloaders[locale]
  return (
    <NextIntlClientProvider locale={locale} messages={use(importOnce(locale))} timeZone={SERVER_TIME_ZONE}>
      <Preloader />
      {children}
    </NextIntlClientProvider>
  )
}
