'use client'

import { Send } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { LedgerEntry, LessonEntry } from '@/lib/contract/ledger'
import type { SessionDetail } from '@/lib/contract/lessons'
import { useApiPages, useApiQuery } from '@/lib/portal/ui/api'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { CopyButton } from '@/lib/portal/ui/copy-button'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import { Loaded, type QueryState } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { SessionStatus } from '../session-status'
import { useDuration } from '../use-duration'
import { ChargeCard } from './charge-card'
import { StretchList } from './stretch-list'
import { Timeline } from './timeline'

export function SessionView({ id }: { id: string }) {
  const t = useTranslations('lessons')
  const query = useApiQuery('GET /lesson-sessions/{id}', { params: { id } }, { refetchInterval: 5000 })
  const session = query.data
  const entries = useApiPages('GET /ledger', { query: { session_id: id } }, { refetchInterval: session ? 5000 : false })
  const isGone = query.error?.code === 'not_found'
  const entry = entries.data?.find((each) => each.kind === 'lesson')
  if (isGone && entry) return <ErasedSession entry={entry} entries={entries} />

  const deliveries = session && (
    <ButtonLink href={`/deliveries?${new URLSearchParams({ q: session.lesson_id, match: 'whole' })}`} icon={<Send />}>
      {t('session.deliveries')}
    </ButtonLink>
  )
  return (
    <>
      <PageHeader
        back={{ href: '/lessons', label: t('title') }}
        title={session ? <span translate="no">{session.external_id || session.lesson_id}</span> : t('session.title')}
        badges={session && <SessionStatus status={session.status} />}
        actions={deliveries}
      />
      <Loaded query={isGone && !entries.data ? { ...entries, data: undefined } : query}>
        {(loaded) => (
          <>
            <Explanation session={loaded} />
            <div className="grid items-start gap-6 xl:grid-cols-2">
              {loaded.stretches.length > 0 && <StretchList stretches={loaded.stretches} />}
              <EventFields session={loaded} />
            </div>
            <ChargeCard session={loaded} entries={entries} />
          </>
        )}
      </Loaded>
    </>
  )
}

/** The ledger outlives a session's timeline, and still says what was charged. */
function ErasedSession({ entry, entries }: { entry: LessonEntry; entries: QueryState<LedgerEntry[]> }) {
  const t = useTranslations('billing')
  return (
    <>
      <PageHeader
        back={{ href: '/billing', label: t('title') }}
        title={<span translate="no">{entry.external_id || entry.lesson_id}</span>}
      />
      <Notice title={t('charge.goneTitle')}>{t('charge.goneText')}</Notice>
      <ChargeCard session={{ ...entry, charged_seconds: -entry.seconds }} entries={entries} />
      <EventFields session={entry} />
    </>
  )
}

function Explanation({ session }: { session: SessionDetail }) {
  const t = useTranslations('lessons.session')
  const duration = useDuration()
  const { status, minutes, counted_seconds: counted, stretches } = session
  const uncounted = stretches.reduce((sum, { seconds }) => sum + seconds, 0) - counted
  const sentences = [
    counted > 0 && t('counted', { counted: duration(counted) }),
    counted % 60 > 0 && t('roundedUp'),
    uncounted > 0 && t('uncounted', { uncounted: duration(uncounted) }),
    stretches.length === 0 && t(status === 'ended' ? 'noTime' : 'nothingYet'),
  ]
  const remarks = [
    status === 'waiting' && t('waiting'),
    stretches.some(({ kind }) => kind === 'unreported') && t('unreported'),
    session.ended_by === 'silence' && t('silence'),
  ].filter((remark) => remark !== false)

  return (
    <Card title={t(status === 'ended' ? 'why' : 'soFar', { minutes })}>
      <div className="space-y-5">
        <p>{sentences.filter(Boolean).join(' ')}</p>
        {remarks.map((remark) => (
          <Notice key={remark}>{remark}</Notice>
        ))}
        {stretches.length > 0 && <Timeline session={session} />}
      </div>
    </Card>
  )
}

/** Named and spelled as in `lesson.ended`, so that they can be held against the partner's own records. */
function EventFields({ session }: { session: SessionDetail | LessonEntry }) {
  const t = useTranslations('lessons.session')
  const names = ['lesson_id', 'external_id', 'started_at', 'ended_at', 'minutes', 'mode'] as const
  return (
    <Card title={t('details')}>
      <div translate="no" className="text-code font-mono">
        <Facts>
          {names.map((name) => {
            const value = session[name]
            return (
              <Fact key={name} label={name}>
                <span className="flex items-start justify-between gap-2">
                  {value ?? 'null'}
                  {typeof value === 'string' && name !== 'mode' && (
                    <span className="-my-1.5 flex">
                      <CopyButton text={value} name={name} />
                    </span>
                  )}
                </span>
              </Fact>
            )
          })}
        </Facts>
      </div>
    </Card>
  )
}
