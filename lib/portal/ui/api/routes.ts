import type { z } from 'zod'
import type { Operation, Parsed } from '@/lib/contract/operation'

// Types only: the browser gets the contract's checks at compile time, and none of zod's code.
type Modules =
  | typeof import('@/lib/contract/operations/account-security')
  | typeof import('@/lib/contract/operations/accounts')
  | typeof import('@/lib/contract/operations/added-types')
  | typeof import('@/lib/contract/operations/api-keys')
  | typeof import('@/lib/contract/operations/audit')
  | typeof import('@/lib/contract/operations/billing')
  | typeof import('@/lib/contract/operations/checks')
  | typeof import('@/lib/contract/operations/deliveries')
  | typeof import('@/lib/contract/operations/endpoint-checks')
  | typeof import('@/lib/contract/operations/endpoints')
  | typeof import('@/lib/contract/operations/events')
  | typeof import('@/lib/contract/operations/lessons')
  | typeof import('@/lib/contract/operations/platform')
  | typeof import('@/lib/contract/operations/platform-keys')
  | typeof import('@/lib/contract/operations/roles')
  | typeof import('@/lib/contract/operations/system')
  | typeof import('@/lib/contract/operations/webhook')

type Exports<Module> = Module extends unknown ? Module[keyof Module] : never
export type KnownOperation = Extract<Exports<Modules>, Operation>

type Routes = { [Of in KnownOperation as `${Uppercase<Of['method']>} ${Of['path']}`]: Of }

/** An operation by its method and path, such as `GET /endpoints/{id}`. */
export type Route = keyof Routes
export type ReadRoute = Extract<Route, `GET ${string}`>
export type PagedRoute = { [R in ReadRoute]: Output<R> extends { next_cursor: string | null } ? R : never }[ReadRoute]

type Params<Of> = Of extends { params: z.ZodObject<infer Shape> }
  ? { params: Record<keyof Shape, string | number> }
  : unknown
type Query<Of> = Of extends { query: z.ZodObject<infer Shape> }
  ? { query?: { [Name in keyof Shape]?: string | number | boolean | null } }
  : unknown
type Body<Of> = Of extends { body: infer Schema extends z.ZodType } ? { body: z.input<Schema> } : unknown

export type Input<R extends Route> = object & Params<Routes[R]> & Query<Routes[R]> & Body<Routes[R]>
export type Output<R extends Route> = Parsed<Routes[R], 'response'>
