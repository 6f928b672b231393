import clsx from 'clsx'
import { Check } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { Badge } from '@/lib/portal/ui/badge'
import { Card } from '@/lib/portal/ui/card'

type Props = { number: number; done: boolean; title: string; description: ReactNode; children: ReactNode }

export function Step({ number, done, title, description, children }: Props) {
  const t = useTranslations('common')
  return (
    <li className="group flex gap-4">
      <div aria-hidden className="flex flex-col items-center pt-4 max-sm:hidden">
        <span
          className={clsx(
            'grid size-8 place-items-center rounded-full font-semibold',
            done ? 'bg-success text-surface' : 'border-line-strong bg-surface border',
          )}
        >
          {done ? <Check /> : number}
        </span>
        <span className={clsx('mt-2 -mb-2 w-px flex-1 group-last:hidden', done ? 'bg-success' : 'bg-line-strong')} />
      </div>
      <Card
        className="mb-5 flex-1 group-last:mb-0"
        title={title}
        description={description}
        actions={done && <Badge tone="success">{t('done')}</Badge>}
      >
        <div className="space-y-4">{children}</div>
      </Card>
    </li>
  )
}
