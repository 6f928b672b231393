import { useTranslations } from 'next-intl'
import { type ReactNode, useState } from 'react'
import type { SessionDetail } from '@/lib/contract/lessons'
import { Button } from '@/lib/portal/ui/button'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { useDuration } from '../use-duration'
import { StretchKind, stretchFills } from './stretch-look'

const PEOPLE_AT_FIRST = 12

type Span = { from: string; seconds: number }

/** One lane for the stretches and one for each person, on the same scale. */
export function Timeline({ session }: { session: SessionDetail }) {
  const t = useTranslations('lessons')
  const duration = useDuration()
  const [showAll, setShowAll] = useState(false)
  const { stretches, people } = session
  const start = Date.parse(session.started_at)
  const length = Date.parse(session.until) - start

  const bar = (span: Span, fill: string, key: number) => (
    <span
      key={key}
      title={duration(span.seconds)}
      className={`absolute inset-y-0 min-w-px ${fill}`}
      style={{
        left: `${((Date.parse(span.from) - start) / length) * 100}%`,
        width: `${((span.seconds * 1000) / length) * 100}%`,
      }}
    />
  )

  return (
    <div className="space-y-3">
      <ul aria-label={t('session.timeline')} className="space-y-3">
        <Lane tall name={t('stretch.counted')} total={duration(session.counted_seconds)}>
          {stretches.map((stretch, index) => bar(stretch, stretchFills[stretch.kind], index))}
        </Lane>
        {people.slice(0, showAll ? undefined : PEOPLE_AT_FIRST).map(({ id, name, role, visits }) => (
          <Lane
            key={id}
            total={duration(visits.reduce((sum, { seconds }) => sum + seconds, 0))}
            name={
              <span translate="no" title={`${name} ${role}`}>
                <bdi>{name || id}</bdi> <bdi className="text-muted text-xs font-normal">{role}</bdi>
              </span>
            }
          >
            {visits.map((visit, index) => bar(visit, 'bg-accent/45 rounded-sm', index))}
          </Lane>
        ))}
      </ul>
      <div className="text-muted flex justify-between text-xs sm:mr-36 sm:ml-44 lg:ml-68">
        <LocalTime value={session.started_at} />
        <LocalTime value={session.until} format="time" />
      </div>
      {!showAll && people.length > PEOPLE_AT_FIRST && (
        <Button size="sm" onClick={() => setShowAll(true)}>
          {t('session.morePeople', { count: people.length })}
        </Button>
      )}
      <div className="text-muted flex flex-wrap gap-x-5 gap-y-1 text-xs sm:ml-44 lg:ml-68">
        {[...new Set(stretches.map(({ kind }) => kind))].map((kind) => (
          <StretchKind key={kind} kind={kind} />
        ))}
      </div>
    </div>
  )
}

type LaneProps = { name: ReactNode; total: string; tall?: boolean; children: ReactNode }

function Lane({ name, total, tall, children }: LaneProps) {
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 sm:grid-cols-[10rem_1fr_8rem] lg:grid-cols-[16rem_1fr_8rem]">
      <span className="line-clamp-3 font-medium wrap-anywhere">{name}</span>
      <span className={`text-right tabular-nums sm:order-last ${tall ? 'font-semibold' : 'text-muted'}`}>{total}</span>
      <span
        aria-hidden
        className={`bg-subtle relative overflow-hidden rounded max-sm:col-span-2 ${tall ? 'h-7' : 'h-3'}`}
      >
        {children}
      </span>
    </li>
  )
}
