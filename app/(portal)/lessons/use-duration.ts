import { useTranslations } from 'next-intl'

/** Spells seconds as "1 h 4 min 30 s", after a minus sign if they are negative. */
export function useDuration() {
  const t = useTranslations('lessons.duration')
  return (signed: number) => {
    const total = Math.abs(signed)
    const parts = [
      ['hours', Math.floor(total / 3600)],
      ['minutes', Math.floor(total / 60) % 60],
      ['seconds', total % 60],
    ] as const
    const shown = parts.filter(([unit, value]) => value > 0 || (total === 0 && unit === 'minutes'))
    return (signed < 0 ? '−' : '') + shown.map(([unit, value]) => t(unit, { value })).join(' ')
  }
}
