import type { Operation } from './operation'
import * as accountSecurity from './operations/account-security'
import * as accounts from './operations/accounts'
import * as addedTypes from './operations/added-types'
import * as apiKeys from './operations/api-keys'
import * as audit from './operations/audit'
import * as billing from './operations/billing'
import * as checks from './operations/checks'
import * as deliveries from './operations/deliveries'
import * as endpointChecks from './operations/endpoint-checks'
import * as endpoints from './operations/endpoints'
import * as events from './operations/events'
import * as importing from './operations/import'
import * as lessons from './operations/lessons'
import * as openapi from './operations/openapi'
import * as platform from './operations/platform'
import * as platformKeys from './operations/platform-keys'
import * as roles from './operations/roles'
import * as sourceIps from './operations/source-ips'
import * as system from './operations/system'
import * as webhook from './operations/webhook'

const groups = [
  webhook,
  endpoints,
  checks,
  sourceIps,
  events,
  deliveries,
  apiKeys,
  audit,
  platform,
  platformKeys,
  system,
  addedTypes,
  importing,
  endpointChecks,
  lessons,
  billing,
  accounts,
  accountSecurity,
  roles,
  openapi,
]

/** Every export of those modules whose name ends in "Operation". */
export const allOperations = groups.flatMap((group) =>
  Object.entries(group).flatMap(([name, value]) => (name.endsWith('Operation') ? [value as Operation] : [])),
)
