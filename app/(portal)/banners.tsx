'use client'

import clsx from 'clsx'
import { ChevronDown } from 'lucide-react'
import { usePathname } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { useId, useState } from 'react'
import { tones } from '@/lib/portal/ui/tone'
import { useEndpoints } from './endpoints/use-endpoints'
import { FailingBanner, pageOfFailing } from './failing-banner'
import { MissedBanner } from './missed-banner'
import { OldSecretBanner } from './old-secret-banner'

/** More than this many fold into one line, so that the page itself stays on the first screen. */
const MOST = { onPhone: 1, anywhere: 3 }

/** What needs the partner's attention, above every page. A banner keeps off the page that says more. */
export function Banners() {
  const t = useTranslations('portal.banner')
  const pathname = usePathname()
  const listId = useId()
  const [open, setOpen] = useState(false)
  const endpoints = useEndpoints().data?.data ?? []
  const failing = endpoints.filter(({ health, sandbox }) => health.status === 'failing' && !sandbox)
  const showsFailing = failing.length > 0 && pathname !== pageOfFailing(failing)
  const banners = [
    ...endpoints.map((endpoint) => {
      const { missed } = endpoint.health
      return missed && <MissedBanner key={`missed ${endpoint.id}`} endpoint={endpoint} missed={missed} />
    }),
    showsFailing && <FailingBanner key="failing" failing={failing} />,
    ...endpoints
      .filter(({ id, uses_old_secret, sandbox }) => uses_old_secret && !sandbox && pathname !== `/endpoints/${id}`)
      .map((endpoint) => <OldSecretBanner key={`secret ${endpoint.id}`} endpoint={endpoint} />),
  ].filter(Boolean)
  if (!banners.length) return null

  const [folds, foldsAnywhere] = [banners.length > MOST.onPhone, banners.length > MOST.anywhere]
  const { colours, icon } = tones[showsFailing ? 'danger' : 'warning']
  return (
    <div className="flex flex-col gap-3">
      {folds && (
        <button
          type="button"
          aria-expanded={open}
          aria-controls={listId}
          onClick={() => setOpen(!open)}
          className={clsx(
            'flex items-center gap-3 rounded-xl px-4 py-3 text-left font-semibold',
            colours,
            !foldsAnywhere && 'sm:hidden',
          )}
        >
          {icon}
          <span className="flex-1">{t('folded', { count: banners.length })}</span>
          <ChevronDown className={clsx(open && 'rotate-180')} />
        </button>
      )}
      <div id={listId} className={clsx('space-y-3', folds && !open && (foldsAnywhere ? 'hidden' : 'max-sm:hidden'))}>
        {banners}
      </div>
    </div>
  )
}
