import { useTranslations } from 'next-intl'
import type { Stretch } from '@/lib/contract/lessons'

const hatched = 'bg-[repeating-linear-gradient(135deg,currentColor_0_2px,transparent_2px_6px)]'

/** They differ in pattern as well as in colour. */
export const stretchFills: Record<Stretch['kind'], string> = {
  counted: 'bg-accent-solid',
  alone: `${hatched} text-warning/70`,
  empty: 'bg-line',
  unreported: `${hatched} -scale-x-100 text-danger/70`,
}

export function StretchKind({ kind }: Pick<Stretch, 'kind'>) {
  const t = useTranslations('lessons.stretch')
  return (
    <span className="inline-flex items-center gap-2">
      <span className={`size-3 shrink-0 rounded-sm ${stretchFills[kind]}`} />
      {t(kind)}
    </span>
  )
}
