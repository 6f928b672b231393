import { getAlertSettings, putAlertSettings } from '@/lib/alerts/alert-settings'
import { getAlertSettingsOperation, putAlertSettingsOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(getAlertSettingsOperation, ({ partnerId }) => getAlertSettings(partnerId))

export const PUT = partnerRoute(putAlertSettingsOperation, ({ caller, body }) => putAlertSettings(caller, body))
