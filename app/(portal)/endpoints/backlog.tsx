import { useFormatter } from 'next-intl'
import { limits } from '@/lib/contract/limits'

export function Backlog({ pending }: { pending: number }) {
  const count = useFormatter().number(pending)
  return <span className="tabular-nums">{pending < limits.backlogCount ? count : `${count}+`}</span>
}
