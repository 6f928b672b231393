'use client'

import { TeamCard } from '@/app/(portal)/settings/team-card'
import { operatorRoles } from '@/lib/contract/permissions'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { RescueDialog } from '../rescue-dialog'
import { ResetDialog } from '../reset-dialog'

export function OperatorList({ ownEmail }: { ownEmail: string }) {
  const query = useApiQuery('GET /platform/operators', {}, { refetchInterval: 10_000 })
  const invite = useApiMutation('POST /platform/operators/invitations')
  const change = useApiMutation('PATCH /platform/operators/{id}')
  const remove = useApiMutation('DELETE /platform/operators/{id}')
  const reset = useApiMutation('POST /platform/operators/{id}/reset-links')
  return (
    <TeamCard
      of="operators"
      query={query}
      ownEmail={ownEmail}
      roles={operatorRoles}
      usualRole="support"
      invite={(body) => invite.mutateAsync({ body })}
      changeRole={(id, role, query) => change.mutateAsync({ params: { id }, query, body: { role } })}
      remove={(id, query) => remove.mutateAsync({ params: { id }, query })}
      actionsFor={({ id, email, second_factor }) => (
        <>
          {' '}
          <ResetDialog email={email} makeLink={() => reset.mutateAsync({ params: { id } })} />
          <RescueDialog id={id} email={email} hasFactor={second_factor} />
        </>
      )}
    />
  )
}
