'use client'

import { keepPreviousData, useInfiniteQuery, useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { createContext, type ReactNode, use, useState } from 'react'
import { type ApiError, callApi, downloadFile, isNotFound } from './call-api'
import { createCallOnce } from './call-once'
import type { Input, Output, PagedRoute, ReadRoute, Route } from './routes'

export { ApiError, isNotFound } from './call-api'
export type { Input, Output } from './routes'

const PartnerContext = createContext<string | undefined>(undefined)

/** Calls made inside it name this partner, so they are refused once another tab has switched the cookie's. */
export function PartnerScope({ partnerId, children }: { partnerId: string; children: ReactNode }) {
  return <PartnerContext value={partnerId}>{children}</PartnerContext>
}

type Interval = number | false

type ReadOptions = {
  enabled?: boolean
  /** Milliseconds between reloads while the tab is in sight. */
  refetchInterval?: Interval
  /** Keeps the last answer on screen while a changed filter loads. */
  keepPrevious?: boolean
}

const queryOptions = ({ keepPrevious, ...options }: ReadOptions) => ({
  ...options,
  placeholderData: keepPrevious ? keepPreviousData : undefined,
})

export function useApiQuery<R extends ReadRoute>(
  route: R,
  input: Input<R>,
  {
    refetchInterval,
    ...options
  }: Omit<ReadOptions, 'refetchInterval'> & { refetchInterval?: Interval | ((data?: Output<R>) => Interval) } = {},
) {
  const partnerId = use(PartnerContext)
  return useQuery<Output<R>, ApiError>({
    queryKey: ['api', partnerId, route, input],
    queryFn: () => callApi(route, input, { partnerId }),
    refetchInterval({ state }) {
      if (isNotFound(state.error)) return false
      return typeof refetchInterval === 'function' ? refetchInterval(state.data) : refetchInterval
    },
    ...queryOptions(options),
  })
}

/** A list that has `next_cursor`, and follows changes. Its `data` is the rows of all the pages loaded so far. */
export function useApiPages<R extends PagedRoute>(route: R, input: Input<R>, options: ReadOptions = {}) {
  type Page = { data: Output<R> extends { data: (infer Row)[] } ? Row[] : never; next_cursor: string | null }
  const partnerId = use(PartnerContext)
  return useInfiniteQuery<Page, ApiError, Page['data'], unknown[], string | null>({
    queryKey: ['api', partnerId, route, input, 'pages'],
    queryFn: async ({ pageParam: cursor }) => {
      const query = { ...(input as { query?: object }).query, cursor }
      return (await callApi(route, { ...input, query }, { partnerId })) as Page
    },
    initialPageParam: null,
    getNextPageParam: (page) => page.next_cursor,
    select: ({ pages }) => pages.flatMap((page) => page.data) as Page['data'],
    refetchInterval: 10_000,
    ...queryOptions(options),
  })
}

/** Sending twice harms nobody, so a later press of such a button means "send again", and not "did that work?". */
const repeatMsOf = (route: Route) => (/\/(resend|test)$/.test(route) ? 30_000 : Infinity)

/** Any call that a person's action makes. It is done once however often it is pressed, and then the page's data reloads. */
export function useApiMutation<R extends Route>(route: R, options: { onSuccess?: (output: Output<R>) => void } = {}) {
  const partnerId = use(PartnerContext)
  const client = useQueryClient()
  const [callOnce] = useState(() => createCallOnce<Output<R>>(repeatMsOf(route)))
  return useMutation<Output<R>, ApiError, Input<R>>({
    mutationFn: (input) =>
      callOnce([partnerId, route, input], (idempotencyKey) => callApi(route, input, { partnerId, idempotencyKey })),
    onSuccess: (output) => void options.onSuccess?.(output),
    // A refusal often means that the page was out of date, and a lost answer may hide a change.
    onSettled: () => void client.invalidateQueries({ queryKey: ['api'] }),
  })
}

/** Returns a wait for the reload that follows a change. */
export function useFreshData() {
  const client = useQueryClient()
  return () => client.refetchQueries({ queryKey: ['api'], type: 'active' }, { cancelRefetch: false })
}

/** Saves a route's file to the reader's disk. */
export function useApiDownload<R extends ReadRoute>(route: R) {
  const partnerId = use(PartnerContext)
  return useMutation<void, ApiError, Input<R>>({ mutationFn: (input) => downloadFile(route, input, partnerId) })
}
