import clsx from 'clsx'
import { Check, Minus, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Attempt } from '@/lib/contract/deliveries'
import { STAGES } from '@/sdk/node/src/diagnosis/stages'

type Props = { timings: NonNullable<Attempt['timings']>; failedAt: Attempt['stage'] }

/** A waterfall of a request's stages, with the one that failed marked, and those that it never reached. */
export function StageChart({ timings, failedAt }: Props) {
  const t = useTranslations()
  const stages = STAGES.slice(STAGES.findIndex((stage) => stage in timings))
  const msBefore = (place: number) => stages.slice(0, place).reduce((sum, stage) => sum + (timings[stage] ?? 0), 0)
  const share = (ms: number) => ms / Math.max(msBefore(stages.length), 1)
  return (
    <ol aria-label={t('attempt.stages.title')} className="text-code grid grid-cols-[auto_1fr_auto] gap-x-3 gap-y-1">
      {stages.map((stage, place) => {
        const ms = timings[stage]
        const failed = stage === failedAt
        return (
          <li
            key={stage}
            className={clsx(
              'col-span-3 grid grid-cols-subgrid items-center',
              failed ? 'text-danger font-medium' : 'text-muted',
            )}
          >
            <span className="flex items-center gap-1.5">
              {failed ? <X /> : ms === undefined ? <Minus /> : <Check className="text-success" />}
              {t(`attempt.stages.${stage}`)}
              {failed && <span className="sr-only">{t('attempt.stages.failed')}</span>}
            </span>
            <span className="bg-subtle flex h-2 rounded-full">
              <span style={{ flexGrow: share(msBefore(place)) }} />
              {ms !== undefined && (
                <span
                  className={clsx('min-w-1 rounded-full', failed ? 'bg-danger-solid' : 'bg-accent-solid')}
                  style={{ flexGrow: share(ms) }}
                />
              )}
            </span>
            <span className="text-right tabular-nums">
              {ms === undefined ? t('attempt.stages.notReached') : t('portal.activity.ms', { ms })}
            </span>
          </li>
        )
      })}
    </ol>
  )
}
