import type { Metadata } from 'next'
import { getTranslations } from 'next-intl/server'

type Translate = Awaited<ReturnType<typeof getTranslations<never>>>

/** A page's `generateMetadata`, for a title that is one message. */
export function pageTitle(key: Parameters<Translate>[0]) {
  return async (): Promise<Metadata> => ({ title: (await getTranslations())(key) })
}
