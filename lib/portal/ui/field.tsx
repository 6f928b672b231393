'use client'

import clsx from 'clsx'
import { ChevronDown } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { Slot } from 'radix-ui'
import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react'

type FieldProps = {
  label: string
  hint?: ReactNode
  error?: ReactNode
  optional?: boolean
  className?: string
  children: ReactElement
}

/** Ties a label, a hint and an error to the one control inside it. */
export function Field({ label, hint, error, optional, className, children }: FieldProps) {
  const t = useTranslations('common')
  const id = useId()
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1.5', className)}>
      <label htmlFor={id} className="font-medium">
        {label}
        {optional && <span className="text-muted font-normal"> · {t('optional')}</span>}
      </label>
      <Slot.Root id={id} aria-invalid={Boolean(error)} aria-describedby={error || hint ? `${id}-note` : undefined}>
        {children}
      </Slot.Root>
      {error ? (
        <FieldError id={`${id}-note`}>{error}</FieldError>
      ) : (
        hint && (
          <p id={`${id}-note`} className="text-code text-muted">
            {hint}
          </p>
        )
      )}
    </div>
  )
}

export function FieldError({ id, children }: { id?: string; children: ReactNode }) {
  if (!children) return null
  return (
    <p id={id} role="alert" className="text-code text-danger wrap-anywhere">
      {children}
    </p>
  )
}

const control =
  'w-full min-w-0 rounded-lg border border-line-strong bg-surface px-3 shadow-card -outline-offset-1 placeholder:text-muted/80 disabled:bg-subtle disabled:text-muted aria-invalid:border-danger'

export function Input({ className, ...props }: ComponentProps<'input'>) {
  return <input className={clsx(control, 'h-9', className)} {...props} />
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>) {
  return <textarea rows={3} className={clsx(control, 'py-2', className)} {...props} />
}

/** The browser's own list, which phones and screen readers already handle best. */
export function Select({ className, ...props }: ComponentProps<'select'>) {
  return (
    <span className={clsx('relative block min-w-0', className)}>
      <select className={clsx(control, 'h-9 appearance-none truncate pr-8')} {...props} />
      <ChevronDown className="text-muted pointer-events-none absolute top-2.5 right-2.5" />
    </span>
  )
}

type ChoiceProps = ComponentProps<'input'> & { label: ReactNode; hint?: ReactNode; type?: 'checkbox' | 'radio' }

/** A checkbox, or with `type="radio"` a radio button, with its label. */
export function Choice({ label, hint, className, ...props }: ChoiceProps) {
  return (
    <label className={clsx('flex cursor-pointer items-start gap-2.5 py-0.5', className)}>
      <input type="checkbox" className="accent-accent-solid mt-0.5 size-4 shrink-0" {...props} />
      <span className="min-w-0">
        {label}
        {hint && <span className="text-code text-muted block">{hint}</span>}
      </span>
    </label>
  )
}
