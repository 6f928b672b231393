import { z } from 'zod'
import { diagnosisSchema, quotedValues } from './diagnosis'

/** In the order in which they run. */
export const checkNames = [
  'name',
  'address',
  'certificate',
  'valid_event',
  'raw_body',
  'repeat',
  'forged',
  'stale',
  'unsigned',
  'speed',
] as const

/** What a check found. The comments name each code's `values`. */
export const checkCodes = [
  'skipped', // another check failed, so this one did not run or proves nothing
  'our_fault', // our own proxy or resolver failed, which says nothing of the endpoint
  'name_resolves', // host
  'name_unresolvable', // host
  'address_allowed', // addresses
  'address_not_public', // ip
  'certificate_valid', // issuer, expires_at, days
  'certificate_expiring', // issuer, expires_at, days; passes, as a warning
  'certificate_expired',
  'certificate_wrong_host', // host
  'certificate_incomplete_chain',
  'certificate_untrusted', // error_code
  'unreachable', // error_code
  'timeout',
  'accepted', // status
  'redirected', // status, location
  'blocked', // status; a password, a firewall or a rate limit answered in the handler's place
  'csrf', // status
  'not_found', // status
  'rejected', // status
  'server_error', // status
  'body_intact',
  'body_parsed', // status
  'repeat_accepted', // status
  'repeat_rejected', // status
  'refused', // status
  'forged_accepted', // status
  'stale_accepted', // status
  'unsigned_accepted', // status
  'refusal_unclear', // status
  'fast', // ms
  'slow', // ms
] as const

export const checkResultSchema = z
  .object({
    name: z.enum(checkNames),
    passed: z.boolean(),
    detail: z.string().describe('What was seen and, on a failure, how to fix it.'),
    code: z.enum(checkCodes).describe('The same as a stable word. `skipped` follows an earlier failure.'),
    values: quotedValues,
    diagnosis: diagnosisSchema.optional(),
  })
  .meta({ id: 'CheckResult' })

export const checkReportSchema = z
  .object({ passed: z.boolean(), results: z.array(checkResultSchema) })
  .meta({ id: 'CheckReport' })

export type CheckResult = z.infer<typeof checkResultSchema>
export type CheckReport = z.infer<typeof checkReportSchema>
