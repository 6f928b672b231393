import { expectTypeOf, test } from 'vitest'
import type { z } from 'zod'
import type * as addedTypes from '@/lib/contract/operations/added-types'
import type * as accounts from '@/lib/contract/operations/accounts'
import type * as audit from '@/lib/contract/operations/audit'
import type * as billing from '@/lib/contract/operations/billing'
import type * as checks from '@/lib/contract/operations/endpoint-checks'
import type * as importing from '@/lib/contract/operations/import'
import type * as lessons from '@/lib/contract/operations/lessons'
import type * as platform from '@/lib/contract/operations/platform'
import type * as keys from '@/lib/contract/operations/platform-keys'
import type * as system from '@/lib/contract/operations/system'
import type { ImportedPartner } from '@/lib/contract/import'
import type { AddressedReport } from '@/lib/contract/presence'
import type * as sdk from './node/src'

type Operations = typeof addedTypes &
  typeof accounts &
  typeof audit &
  typeof billing &
  typeof checks &
  typeof importing &
  typeof lessons &
  typeof platform &
  typeof system &
  typeof keys
type Part<Id extends string, Name extends string> =
  Operations[`${Id}Operation` & keyof Operations] extends Record<Name, infer Schema extends z.ZodType>
    ? z.output<Schema>
    : unknown

/** A body as it is sent: defaults may be left out, and times are text. A keyword is held to its clean spellings. */
type Sent<Id extends string> = Operations[`${Id}Operation` & keyof Operations] extends {
  body: infer Schema extends z.ZodType
}
  ? { [Name in keyof z.output<Schema> & keyof z.input<Schema>]?: Wire<z.output<Schema>[Name]> } & z.input<Schema>
  : unknown
type Wire<Value> = Value extends Date ? string : Value

type Method = (...args: never[]) => Promise<unknown>
type Last<List> = List extends [...infer Rest, infer Item]
  ? 'idempotencyKey' extends keyof Item
    ? Last<Rest>
    : Item
  : never
/** Not counting `RequestOptions`. */
type LastArgument<Call extends Method> = Last<Required<Parameters<Call>>>

/** True if the operation's answer has all that the method promises. */
type Answers<Call extends Method, Id extends string> =
  Part<Id, 'response'> extends Awaited<ReturnType<Call>> ? true : Id

/** True if the operation knows every field that the method's last argument may have. */
type Takes<Call extends Method, Id extends string, Name extends string> = keyof LastArgument<Call> extends keyof Part<
  Id,
  Name
>
  ? true
  : Id

/** True if the method's last argument is a body that the operation accepts. */
type Sends<Call extends Method, Id extends string> =
  LastArgument<Call> extends Sent<Id> ? Takes<Call, Id, 'body'> | Answers<Call, Id> : Id

type Asks<Call extends Method, Id extends string> = Takes<Call, Id, 'query'> | Answers<Call, Id>

type Platform = sdk.PlatformClient
type Partner = sdk.WhiteboardClient

// Judged by tsc, whose error names the operation that no longer fits.
test("the Node clients' calls are typed as the service's operations are", () => {
  expectTypeOf<
    | Answers<Partner['balance']['get'], 'getBalance'>
    | Asks<Partner['ledger']['list'], 'listLedger'>
    | Asks<Partner['statements']['get'], 'getStatement'>
    | Takes<Partner['statements']['export'], 'exportStatement', 'query'>
    | Sends<Platform['partners']['put'], 'putPartner'>
    | Answers<Platform['partners']['get'], 'getPartner'>
    | Asks<Platform['partners']['list'], 'listPartners'>
    | Sends<Platform['partners']['createApiKey'], 'issueApiKey'>
    | Sends<Platform['partners']['createPortalLink'], 'createPortalLink'>
    | Takes<Platform['partners']['invite'], 'inviteToPartner', 'body'>
    | Answers<Platform['partners']['invite'], 'inviteToPartner'>
    | Sends<Platform['partners']['import'], 'importPartners'>
    | Sends<Platform['balance']['set'], 'setBalance'>
    | Sends<Platform['balance']['topUp'], 'topUpBalance'>
    | Sends<Platform['balance']['adjust'], 'adjustBalance'>
    | Asks<Platform['statements']['list'], 'listPlatformStatements'>
    | Takes<Platform['statements']['export'], 'exportPlatformStatements', 'query'>
    | Answers<Platform['presence']['report'], 'reportPresence'>
    | Answers<Platform['presence']['reportBatch'], 'reportPresenceBatch'>
    | Answers<Platform['eventTypes']['list'], 'listAddedTypes'>
    | Sends<Platform['eventTypes']['put'], 'putAddedType'>
    | Answers<Platform['keys']['list'], 'listPlatformKeys'>
    | Sends<Platform['keys']['create'], 'createPlatformKey'>
    | Sends<Platform['endpointChecks']['start'], 'checkAllEndpoints'>
    | Asks<Platform['endpointChecks']['list'], 'listEndpointChecks'>
    | Answers<Platform['endpointChecks']['count'], 'countEndpointChecks'>
    | Asks<Platform['auditLog']['list'], 'listWholeAuditLog'>
    | Takes<Platform['auditLog']['export'], 'exportWholeAuditLog', 'query'>
    | Answers<Platform['overview'], 'getOverview'>
    | Answers<Platform['system'], 'getSystem'>
  >().toEqualTypeOf<true>()

  expectTypeOf<sdk.ImportedPartner>().toExtend<ImportedPartner>()
  expectTypeOf<Omit<sdk.PresenceReport, 'at'>>().toEqualTypeOf<Omit<AddressedReport, 'at'>>()
})
