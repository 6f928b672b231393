'use client'

import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { TeamCard } from './team-card'

/** `email` is null after a portal link, which may look but not manage. */
export function OwnTeam({ email }: { email: string | null }) {
  const query = useApiQuery('GET /teammates', {}, { refetchInterval: 10_000 })
  const invite = useApiMutation('POST /invitations')
  const remove = useApiMutation('DELETE /teammates/{id}')
  return (
    <TeamCard
      query={query}
      ownEmail={email}
      readOnly={!email}
      invite={(body) => invite.mutateAsync({ body })}
      remove={(id) => remove.mutateAsync({ params: { id } })}
    />
  )
}
