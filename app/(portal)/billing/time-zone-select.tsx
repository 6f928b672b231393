'use client'

import { useTranslations } from 'next-intl'
import type { ComponentProps } from 'react'
import { Select } from '@/lib/portal/ui/field'
import { useBrowserTimeZone } from '@/lib/portal/ui/local-time'

/** The IANA zones, with UTC and the reader's own first. */
export function TimeZoneSelect(props: ComponentProps<typeof Select> & { value: string }) {
  const t = useTranslations('billing.zone')
  const own = useBrowserTimeZone()
  // The server's list differs from the browser's, so the full one waits for the browser.
  const zones = new Set(own ? ['UTC', own, props.value, ...Intl.supportedValuesOf('timeZone')] : [props.value])
  return (
    <Select aria-label={t('label')} {...props}>
      {[...zones].map((zone) => (
        <option key={zone} translate="no">
          {zone}
        </option>
      ))}
    </Select>
  )
}
