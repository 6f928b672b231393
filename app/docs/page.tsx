import { getLocale, getTranslations } from 'next-intl/server'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { Brand } from '@/lib/portal/ui/brand'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Preferences } from '@/lib/portal/ui/preferences'
import { Contents } from './contents'
import { Guide } from './guide'
import { loadGuide } from './load-guide'

export const generateMetadata = pageTitle('docs.title')

export default async function DocsPage() {
  const t = await getTranslations('docs')
  const markdown = await loadGuide(await getLocale())
  return (
    <div className="bg-surface min-h-dvh">
      <header className="border-b">
        <div className="mx-auto flex max-w-6xl flex-wrap items-center justify-between gap-3 px-4 py-3 sm:px-6">
          <Brand />
          <div className="flex flex-wrap items-center gap-2">
            <Preferences />
            <ButtonLink href="/" prefetch={false}>
              {t('openPortal')}
            </ButtonLink>
          </div>
        </div>
      </header>
      <div className="mx-auto flex max-w-6xl gap-x-10 gap-y-6 px-4 pt-8 pb-24 max-lg:flex-col sm:px-6">
        <Contents markdown={markdown} />
        <main className="flex min-w-0 flex-1 flex-col gap-4 text-[0.9375rem] leading-relaxed">
          <Guide markdown={markdown} />
        </main>
      </div>
    </div>
  )
}
