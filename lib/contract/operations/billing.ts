import { z } from 'zod'
import { exportFields, fileTypes } from '../exports'
import { listOf, pageOf, pageSize, partnerId } from '../fields'
import { entrySchema, ledgerQuery } from '../ledger'
import { defineOperation } from '../operation'
import { billingSummary, dayStatement, month, partnerStatement, statementSchema } from '../statements'
import { timeZone } from '../time-zone'
import { partnerParams } from './platform'

const forPartner = { access: 'partner', tag: 'Billing', method: 'get', status: 200 } as const
const forPlatform = { access: 'platform', tag: 'Platform', method: 'get', status: 200 } as const

const params = z.object({ month })
const ownZone = z.strictObject({
  time_zone: timeZone.optional().describe("An IANA name. By default the partner's own, or else UTC."),
})
const commonZone = z.strictObject({
  time_zone: timeZone.default('UTC').describe("An IANA name. Partners' own zones play no part."),
})

export const listLedgerOperation = defineOperation({
  ...forPartner,
  id: 'listLedger',
  permission: 'billing.read',
  path: '/ledger',
  summary: "List the ledger's entries, newest first",
  description: 'An entry never changes, and is kept as long as its partner.',
  query: ledgerQuery,
  response: pageOf(entrySchema),
})

export const getStatementOperation = defineOperation({
  ...forPartner,
  id: 'getStatement',
  permission: 'billing.read',
  path: '/statements/{month}',
  summary: "Get a month's statement",
  description: 'It covers the entries booked in that month. A session is booked when it ends.',
  params,
  query: ownZone,
  response: statementSchema,
})

export const listStatementDaysOperation = defineOperation({
  ...forPartner,
  id: 'listStatementDays',
  permission: 'billing.read',
  path: '/statements/{month}/days',
  summary: "Get a month's figures for each day that has begun",
  params,
  query: ownZone,
  response: listOf(dayStatement),
})

export const exportStatementOperation = defineOperation({
  ...forPartner,
  id: 'exportStatement',
  permission: 'billing.read',
  path: '/statements/{month}/export',
  summary: "Download a month's totals and entries, as CSV or XLSX",
  params,
  query: ownZone.extend(exportFields),
  fileTypes,
})

export const getBillingSummaryOperation = defineOperation({
  ...forPartner,
  id: 'getBillingSummary',
  permission: 'billing.read',
  path: '/billing',
  summary: 'See which months have statements, and how long the balance will last',
  response: billingSummary,
})

export const putTimeZoneOperation = defineOperation({
  ...forPartner,
  id: 'putTimeZone',
  permission: 'settings.manage',
  method: 'put',
  path: '/billing/time-zone',
  summary: 'Set the time zone of statements',
  body: z.strictObject({ time_zone: timeZone }),
  response: z.object({ time_zone: z.string() }),
})

export const listPartnerLedgerOperation = defineOperation({
  ...forPlatform,
  id: 'listPartnerLedger',
  permission: 'platform.read',
  path: '/platform/partners/{id}/ledger',
  summary: "List a partner's ledger entries, newest first",
  params: partnerParams,
  query: ledgerQuery,
  response: pageOf(entrySchema),
})

export const listPlatformStatementsOperation = defineOperation({
  ...forPlatform,
  id: 'listPlatformStatements',
  permission: 'platform.read',
  path: '/platform/statements/{month}',
  summary: "List every partner's statement for a month, by partner id",
  description: 'All are in one time zone, so that no hour falls between two invoices.',
  params,
  query: commonZone.extend({ cursor: partnerId.optional(), limit: pageSize }),
  response: pageOf(partnerStatement),
})

export const exportPlatformStatementsOperation = defineOperation({
  ...forPlatform,
  id: 'exportPlatformStatements',
  permission: 'platform.read',
  path: '/platform/statements/{month}/export',
  summary: "Download every partner's statement for a month, one to a row",
  params,
  query: commonZone.extend(exportFields),
  fileTypes,
})
