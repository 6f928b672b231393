'use client'

import { partnerRoles } from '@/lib/contract/permissions'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { useMay } from '@/lib/portal/ui/role'
import { TeamCard } from './team-card'

export function OwnTeam({ email }: { email: string | null }) {
  const query = useApiQuery('GET /teammates', {}, { refetchInterval: 10_000 })
  const invite = useApiMutation('POST /invitations')
  const change = useApiMutation('PATCH /teammates/{id}')
  const remove = useApiMutation('DELETE /teammates/{id}')
  return (
    <TeamCard
      query={query}
      ownEmail={email}
      readOnly={!useMay('team.manage')}
      roles={partnerRoles}
      usualRole={query.data?.data.length ? 'developer' : 'owner'}
      changeRole={(id, role, query) => change.mutateAsync({ params: { id }, query, body: { role } })}
      invite={(body) => invite.mutateAsync({ body })}
      remove={(id, query) => remove.mutateAsync({ params: { id }, query })}
    />
  )
}
