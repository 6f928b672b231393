'use client'

import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { PlotProps } from './chart-plot'

/** A captioned chart. Its library is half as heavy as the rest of a page, so it comes after the page's figures. */
export function Chart({ legend, ...plot }: PlotProps & { legend?: ReactNode }) {
  // A query, so that a failed download leaves the page standing and is tried again.
  const { data: ChartPlot } = useQuery({
    queryKey: ['chart library'],
    queryFn: async () => (await import('./chart-plot')).ChartPlot,
    staleTime: Infinity,
    retry: 3,
  })
  return (
    <figure>
      <figcaption className="text-code text-muted mb-3 flex flex-wrap items-center gap-x-4 gap-y-1">
        <span className="mr-auto">{plot.title}</span>
        {legend}
      </figcaption>
      <div className="h-44">
        {ChartPlot ? <ChartPlot {...plot} /> : <div className="bg-subtle size-full rounded-lg" />}
      </div>
    </figure>
  )
}
