import { useTranslations } from 'next-intl'
import type { aboutPartnerActions, AuditEntry } from '@/lib/contract/operations/audit'

type Action = AuditEntry['action']
type OfPlatform = (typeof aboutPartnerActions)[number] | Extract<Action, `${'platform_key' | 'event_type'}.${string}`>

const isOfPlatform = (action: Action): action is OfPlatform =>
  /^(platform_key|event_type|portal_link)\.|^partner\.(?!imported)/.test(action)

export function useActionName() {
  const t = useTranslations()
  return (action: Action) => t(isOfPlatform(action) ? `platform.audit.${action}` : `accounts.audit.actions.${action}`)
}
