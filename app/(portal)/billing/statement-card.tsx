'use client'

import clsx from 'clsx'
import { Clock, Lock } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import type { Statement } from '@/lib/contract/statements'
import { Badge } from '@/lib/portal/ui/badge'
import { Card } from '@/lib/portal/ui/card'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded, type QueryState } from '@/lib/portal/ui/loaded'
import { useMay } from '@/lib/portal/ui/role'
import { linkTo } from '@/lib/portal/ui/text-link'
import { useDuration } from '../lessons/use-duration'
import { useMonthName } from './month-picker'

type Props = { month: string; query: QueryState<Statement>; actions: ReactNode }

export function StatementCard({ month, query, actions }: Props) {
  const t = useTranslations('billing.statement')
  const nameOf = useMonthName()
  const link = useMay('settings.manage') ? linkTo('/settings#time-zone') : (zone: ReactNode) => zone
  const { data } = query
  return (
    <Card
      title={
        <span className="flex flex-wrap items-center gap-2">
          {nameOf(month)} {data && <FinalBadge final={data.final} />}
        </span>
      }
      description={data && t.rich('zone', { ...richTags, zone: data.time_zone, link })}
      actions={actions}
    >
      <Loaded query={query}>
        {(statement) => (
          <div className="grid grid-cols-1 items-start gap-x-10 gap-y-5 lg:grid-cols-2">
            <Sum {...statement} />
            <Explanations {...statement} />
          </div>
        )}
      </Loaded>
    </Card>
  )
}

export function FinalBadge({ final }: { final: boolean }) {
  const t = useTranslations('billing.statement')
  return (
    <Badge tone={final ? 'success' : 'info'} icon={final ? <Lock /> : <Clock />}>
      {t(final ? 'final' : 'open')}
    </Badge>
  )
}

/** Set out as on paper, with the seconds beside each line, since hours and minutes are hard to add by eye. */
function Sum(statement: Statement) {
  const t = useTranslations('billing.sum')
  const format = useFormatter()
  const duration = useDuration()
  const lines = [
    ['', 'opening', statement.opening_seconds],
    ['+', 'topUps', statement.top_up_seconds],
    [statement.adjustment_seconds < 0 ? '−' : '+', 'adjustments', Math.abs(statement.adjustment_seconds)],
    ['−', 'charged', statement.charged_seconds],
    ['=', statement.final ? 'closing' : 'soFar', statement.closing_seconds],
  ] as const
  return (
    <table aria-label={t('label')} className="w-full tabular-nums">
      <tbody>
        {lines.map(([sign, name, seconds]) => (
          <tr
            key={name}
            className={clsx('align-baseline', sign === '=' && 'border-line-strong border-t font-semibold')}
          >
            <td className="w-5 py-2">{sign}</td>
            <th scope="row" className="text-left [font-weight:inherit]">
              {t(name)}
            </th>
            <td className="py-2 pl-3 text-right whitespace-nowrap">
              <span className="max-sm:block">{duration(seconds)}</span>{' '}
              <span className="text-muted inline-block max-sm:text-xs sm:min-w-28">
                {t('seconds', { seconds: format.number(seconds) })}
              </span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function Explanations(statement: Statement) {
  const t = useTranslations('billing.why')
  const duration = useDuration()
  const { sessions, minutes, counted_seconds, uncovered_seconds, unmetered_seconds } = statement
  if (sessions === 0) return <p className="text-muted lg:py-2">{t('noSessions')}</p>
  const values = {
    ...richTags,
    ...statement.minutes_by_mode,
    sessions,
    minutes,
    counted: duration(counted_seconds),
    rounding: duration(minutes * 60 - counted_seconds),
    uncovered: duration(uncovered_seconds),
    unmetered: duration(unmetered_seconds),
    charged: duration(statement.charged_seconds),
  }
  return (
    <div className="space-y-3 lg:py-2">
      <p>{t.rich('counted', values)}</p>
      <p>{t.rich('rounding', values)}</p>
      <p>{t.rich(uncovered_seconds ? 'uncovered' : 'noUncovered', values)}</p>
      {unmetered_seconds > 0 && <p>{t.rich('unmetered', values)}</p>}
    </div>
  )
}
