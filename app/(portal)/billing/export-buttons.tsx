'use client'

import { Download } from 'lucide-react'
import { useLocale, useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { useApiDownload } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { useProblemText } from '@/lib/portal/ui/problem'

type Props = {
  route: 'GET /statements/{month}/export' | 'GET /platform/statements/{month}/export'
  month: string
  zone: string
}

export const ExportButtons = (props: Props) =>
  (['xlsx', 'csv'] as const).map((format) => <ExportButton key={format} format={format} {...props} />)

function ExportButton({ route, month, zone, format }: Props & { format: 'xlsx' | 'csv' }) {
  const t = useTranslations('billing')
  const language = useLocale()
  const problemText = useProblemText()
  const { mutate, isPending } = useApiDownload(route)
  const input = { params: { month }, query: { format, language, time_zone: zone } }
  return (
    <Button
      size="sm"
      icon={<Download />}
      busy={isPending}
      aria-label={t('download', { format: format.toUpperCase() })}
      onClick={() => mutate(input, { onError: (error) => toast.error(problemText(error)) })}
    >
      {format.toUpperCase()}
    </Button>
  )
}
