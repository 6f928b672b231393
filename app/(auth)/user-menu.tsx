'use client'

import { useMutation } from '@tanstack/react-query'
import { ArrowLeft, LogOut } from 'lucide-react'
import { signOut } from 'next-auth/react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { Button, ButtonLink } from '@/lib/portal/ui/button'
import { SchoolSwitcher } from './school-switcher'
import type { Viewer } from './viewer'

export function UserMenu({ viewer: { partner, email, kind, role } }: { viewer: Viewer }) {
  const t = useTranslations('accounts.menu')
  const nameOf = useTranslations('roles.names')
  const leave = useMutation({
    async mutationFn() {
      // next-auth returns a refusal's body as if it were a success.
      const { url } = await signOut({ redirect: false })
      if (!url) throw new Error('The sign-out was refused.')
    },
    // eslint-disable-next-line @next/next/no-location-assign-relative-destination -- A full load drops the cached data.
    onSuccess: () => location.assign('/sign-in'),
    onError: () => toast.error(t('signOutFailed')),
  })
  return (
    <div className="space-y-2">
      {kind === 'operator' && partner && (
        <ButtonLink href="/admin" prefetch={false} size="sm" icon={<ArrowLeft />} className="w-full">
          {t('console')}
        </ButtonLink>
      )}
      <SchoolSwitcher shownId={partner?.id} />
      <div className="flex items-center gap-2 pl-1.5">
        <div className="min-w-0 flex-1">
          <p className="truncate font-medium" title={partner?.name} translate={partner ? 'no' : undefined}>
            {partner?.name ?? t('operator')}
          </p>
          <p className="text-muted truncate text-xs" title={email ?? undefined} translate={email ? 'no' : undefined}>
            {email ?? t('byLink')}
          </p>
          {role && <p className="text-muted truncate text-xs">{nameOf(role)}</p>}
        </div>
        <Button
          variant="ghost"
          size="icon"
          icon={<LogOut />}
          aria-label={t('signOut')}
          title={t('signOut')}
          busy={leave.isPending}
          onClick={() => leave.mutate()}
        />
      </div>
    </div>
  )
}
