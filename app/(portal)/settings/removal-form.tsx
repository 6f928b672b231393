'use client'

import type { Teammate } from '@/lib/contract/accounts'
import { Form, useForm } from '@/lib/portal/ui/form'
import { MadeKeys } from './made-keys'

export type Removal = { revoke_keys: boolean }

type Props = { action: string; keys: Teammate['keys']; remove: (query: Removal) => Promise<unknown> }

export function RemovalForm({ action, keys, remove }: Props) {
  const form = useForm({ values: { revoke_keys: false }, submit: remove })
  return (
    <Form form={form} action={action} variant="danger">
      <MadeKeys keys={keys} revoke={form.values.revoke_keys} onChange={(revoke) => form.set('revoke_keys', revoke)} />
    </Form>
  )
}
