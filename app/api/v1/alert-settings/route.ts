import { getAlertSettings, putAlertSettings } from '@/lib/people/alerts/alert-settings'
import { getAlertSettingsOperation, putAlertSettingsOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getAlertSettingsOperation, ({ partnerId }) => getAlertSettings(partnerId))

export const PUT = partnerRoute(putAlertSettingsOperation, ({ caller, body }) => putAlertSettings(caller, body))
