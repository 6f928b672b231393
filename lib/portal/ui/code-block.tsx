'use client'

import { useQuery } from '@tanstack/react-query'
import clsx from 'clsx'
import { useTranslations } from 'next-intl'
import { Fragment } from 'react'
import { CopyButton } from './copy-button'
import type { Language } from './highlight'
import { useSeen } from './use-seen'

type Props = { code: string; language?: Language; title?: string; wrap?: boolean; className?: string }

/** Code with a copy button. It shows at once, and gains its colours once it is in sight and the highlighter has loaded. */
export function CodeBlock({ code, language, title, wrap, className }: Props) {
  const t = useTranslations('common')
  const [block, seen] = useSeen<HTMLPreElement>()
  const { data: lines } = useQuery({
    queryKey: ['highlight', language, code],
    queryFn: async () => (language ? (await import('./highlight')).highlight(code, language) : null),
    staleTime: 'static',
    enabled: seen,
  })
  return (
    <div className={clsx('bg-canvas text-ink flex min-w-0 rounded-lg border', title && 'flex-col', className)}>
      <div
        className={clsx(
          'flex justify-between',
          title ? 'items-center border-b p-0.5 pl-3' : 'order-last items-start p-1.5',
        )}
      >
        {title && <span className="text-muted truncate text-xs font-medium">{title}</span>}
        <CopyButton text={code} name={title} />
      </div>
      <pre
        ref={block}
        tabIndex={0}
        role="group"
        aria-label={title ?? t('code')}
        className={clsx(
          'text-code max-h-[32rem] min-w-0 flex-1 overflow-auto rounded-lg p-3 -outline-offset-2',
          wrap && 'wrap-anywhere whitespace-pre-wrap',
        )}
      >
        <code>
          {lines?.map((tokens, line) => (
            <Fragment key={line}>
              {line > 0 && '\n'}
              {tokens.map(({ offset, color, content }) => (
                <span key={offset} style={{ color }}>
                  {content}
                </span>
              ))}
            </Fragment>
          )) ?? code}
        </code>
      </pre>
    </div>
  )
}
