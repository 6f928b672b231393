'use client'

import { Download } from 'lucide-react'
import { useLocale, useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { type Input, useApiDownload } from './api'
import type { ReadRoute } from './api/routes'
import { Button } from './button'
import { useProblemText } from './problem'

type ExportRoute = Extract<ReadRoute, `${string}/export`>

type Props<R extends ExportRoute> = { route: R; input: Input<R> & { query: object } }

export const ExportButtons = <R extends ExportRoute>(props: Props<R>) =>
  (['xlsx', 'csv'] as const).map((format) => <ExportButton key={format} format={format} {...props} />)

function ExportButton<R extends ExportRoute>({ route, input, format }: Props<R> & { format: 'xlsx' | 'csv' }) {
  const t = useTranslations('billing')
  const language = useLocale()
  const problemText = useProblemText()
  const { mutate, isPending } = useApiDownload(route)
  const asked = { ...input, query: { ...input.query, format, language } }
  return (
    <Button
      size="sm"
      icon={<Download />}
      busy={isPending}
      aria-label={t('download', { format: format.toUpperCase() })}
      onClick={() => mutate(asked, { onError: (error) => toast.error(problemText(error)) })}
    >
      {format.toUpperCase()}
    </Button>
  )
}
