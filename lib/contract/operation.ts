import type { z } from 'zod'
import type { PermissionOf } from './permissions'

/**
 * How an operation's caller is identified.
 * - `partner`: a partner's API key, or the cookie of someone who has its portal open.
 * - `platform`: the platform key, or an operator's cookie.
 * - `person`: any signed-in person's cookie.
 */
export type Access = 'public' | 'partner' | 'platform' | 'person'

/** What the caller's role must hold. It has no default, so that forgetting it grants nothing. */
type Guard = { [Kind in Access]: { access: Kind; permission: PermissionOf<Kind> } }[Access]

export type Operation = Guard & {
  id: string
  method: 'get' | 'post' | 'put' | 'patch' | 'delete'
  /** Below /api/v1, with `{name}` for each of `params`. */
  path: string
  tag: string
  summary: string
  description?: string
  params?: z.ZodObject
  query?: z.ZodObject
  /** An absent body is read as `{}`. */
  body?: z.ZodType
  status: 200 | 201 | 202 | 204
  response?: z.ZodType
  /** In place of `response`: it answers with a file of one of these media types. */
  fileTypes?: readonly string[]
  /** Counts against the partner's allowance of tests and checks. */
  sendsTest?: boolean
  /**
   * What an `Idempotency-Key` does.
   * - `answer`: a repeat gets the first answer. With a key, the handler runs inside one transaction.
   * - `events`: it stands for the `idempotency_key` of each event that has none.
   */
  idempotency?: 'answer' | 'events'
}

export const defineOperation = <const Defined extends Operation>(operation: Defined) => operation

type Part = 'params' | 'query' | 'body' | 'response'

/** A part of an operation once it has been validated. */
export type Parsed<Of extends Operation, Name extends Part> = Of[Name] extends z.ZodType ? z.output<Of[Name]> : void

/** A file that is made as fast as it is read. */
export interface Download {
  /** In ASCII, with no quote. */
  name: string
  type: string
  content: AsyncIterable<Uint8Array>
}

/** What an operation's handler returns. */
export type Result<Of extends Operation> = Of extends { fileTypes: unknown } ? Download : Parsed<Of, 'response'>

export const API_BASE = '/api/v1'
