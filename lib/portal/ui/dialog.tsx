'use client'

import clsx from 'clsx'
import { X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { Dialog as Radix } from 'radix-ui'
import { createContext, type MouseEvent, type ReactElement, type ReactNode, useRef, useState } from 'react'
import { Button, isRepeatedClick } from './button'

/** Null outside a dialog. */
export const CloseDialog = createContext<(() => void) | null>(null)

type Props = Pick<Radix.DialogProps, 'defaultOpen' | 'onOpenChange' | 'children'> & {
  /** The button that opens it, and that gets the focus back. */
  trigger?: ReactElement
  title: string
  description?: ReactNode
  wide?: boolean
}

const ignoreRepeat = (event: MouseEvent) => isRepeatedClick(event) && event.preventDefault()

/** Its children are mounted only while it is open, so a form inside starts afresh each time. */
export function Dialog({ trigger, title, description, wide, children, defaultOpen = false, onOpenChange }: Props) {
  const t = useTranslations('common')
  const [open, setOpen] = useState(defaultOpen)
  const opener = useRef<HTMLButtonElement>(null)
  function change(next: boolean) {
    setOpen(next)
    onOpenChange?.(next)
  }
  return (
    <Radix.Root open={open} onOpenChange={change}>
      {trigger && (
        <Radix.Trigger asChild ref={opener}>
          {trigger}
        </Radix.Trigger>
      )}
      <Radix.Portal>
        <Radix.Overlay
          className="bg-scrim fixed inset-0 z-40 grid grid-cols-1 place-items-center overflow-y-auto p-4"
          // A click beside the dialog, such as the second half of a double click, leaves the focus in its field.
          onMouseDown={(event) => event.target === event.currentTarget && event.preventDefault()}
        >
          <Radix.Content
            {...(!description && { 'aria-describedby': undefined })}
            // A stray click must not cost what was typed, or a key that is shown once.
            onInteractOutside={(event) => event.preventDefault()}
            // Its button may be gone by now, as when someone else has deleted the row.
            onCloseAutoFocus={() => opener.current || document.querySelector('main')?.focus({ preventScroll: true })}
            className={clsx(
              'bg-surface shadow-float relative w-full rounded-2xl border p-5 outline-none sm:p-6',
              wide ? 'max-w-2xl' : 'max-w-lg',
            )}
          >
            <Radix.Title className="pr-8 text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            {description && (
              <Radix.Description className="text-muted mt-1.5 wrap-anywhere">{description}</Radix.Description>
            )}
            <div className="mt-5">
              <CloseDialog value={() => change(false)}>{children}</CloseDialog>
            </div>
            <Radix.Close asChild onClick={ignoreRepeat}>
              <Button
                variant="ghost"
                size="icon"
                icon={<X />}
                aria-label={t('close')}
                className="absolute top-4 right-4"
              />
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  )
}

/** A dialog's last row: the button that closes it, then the given ones. */
export function DialogActions({ closeLabel, children }: { closeLabel?: string; children?: ReactNode }) {
  const t = useTranslations('common')
  return (
    <div className="mt-6 flex flex-wrap justify-end gap-2 max-sm:*:grow">
      <Radix.Close asChild onClick={ignoreRepeat}>
        <Button>{closeLabel ?? t('cancel')}</Button>
      </Radix.Close>
      {children}
    </div>
  )
}
