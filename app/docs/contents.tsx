import { slug } from 'github-slugger'
import { useTranslations } from 'next-intl'

/** Links to the guide's sections: beside it on a wide screen, and folded above it on a narrow one. */
export function Contents({ markdown }: { markdown: string }) {
  const t = useTranslations('docs')
  const links = (
    <ul>
      {markdown.match(/(?<=^## ).+/gm)?.map((heading) => (
        <li key={heading}>
          <a
            href={`#${slug(heading)}`}
            className="text-muted hover:bg-subtle hover:text-ink block rounded-lg px-3 py-1.5"
          >
            {heading}
          </a>
        </li>
      ))}
    </ul>
  )
  return (
    <nav
      aria-label={t('contents')}
      className="shrink-0 lg:sticky lg:top-6 lg:max-h-[calc(100dvh-3rem)] lg:w-60 lg:self-start lg:overflow-y-auto lg:p-1"
    >
      <details className="rounded-lg border lg:hidden">
        <summary className="px-3 py-2 font-medium">{t('contents')}</summary>
        {links}
      </details>
      <div className="max-lg:hidden">
        <p className="px-3 py-1.5 font-medium">{t('contents')}</p>
        {links}
      </div>
    </nav>
  )
}
