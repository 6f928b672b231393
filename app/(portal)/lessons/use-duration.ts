import { useTranslations } from 'next-intl'

/** Spells seconds as "1 h 4 min 30 s". */
export function useDuration() {
  const t = useTranslations('lessons.duration')
  return (total: number) =>
    (
      [
        ['hours', Math.floor(total / 3600)],
        ['minutes', Math.floor(total / 60) % 60],
        ['seconds', total % 60],
      ] as const
    )
      .filter(([unit, value]) => value > 0 || (total === 0 && unit === 'minutes'))
      .map(([unit, value]) => t(unit, { value }))
      .join(' ')
}
