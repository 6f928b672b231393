'use client'

import { Check, ChevronsUpDown } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { DropdownMenu } from 'radix-ui'
import { Button } from '@/lib/portal/ui/button'
import { useAccount } from './role-scope'
import { useOpenSchool } from './use-open-school'

/** Shown only to someone who has another school to go to. */
export function SchoolSwitcher({ shownId }: { shownId?: string }) {
  const t = useTranslations('roles')
  const schools = useAccount().data?.partners ?? []
  const open = useOpenSchool()
  if (schools.every(({ id }) => id === shownId)) return null
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button size="sm" icon={<ChevronsUpDown />} className="w-full">
          {t(shownId ? 'schools.switch' : 'schools.title')}
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        side="top"
        sideOffset={4}
        className="bg-surface shadow-float z-40 max-h-80 w-(--radix-dropdown-menu-trigger-width) overflow-y-auto rounded-xl border p-1"
      >
        <DropdownMenu.RadioGroup value={shownId} onValueChange={open}>
          {schools.map(({ id, name, role }) => (
            <DropdownMenu.RadioItem
              key={id}
              value={id}
              className="data-highlighted:bg-subtle flex cursor-pointer items-center gap-2 rounded-lg px-2.5 py-1.5 outline-none"
            >
              <span className="min-w-0 flex-1">
                <span translate="no" className="block font-medium wrap-anywhere">
                  {name}
                </span>
                <span className="text-muted block text-xs">{t(`names.${role}`)}</span>
              </span>
              <DropdownMenu.ItemIndicator>
                <Check />
              </DropdownMenu.ItemIndicator>
            </DropdownMenu.RadioItem>
          ))}
        </DropdownMenu.RadioGroup>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  )
}
