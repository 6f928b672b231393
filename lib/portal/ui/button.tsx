import clsx from 'clsx'
import { LoaderCircle } from 'lucide-react'
import Link from 'next/link'
import type { ComponentProps, MouseEvent, ReactNode } from 'react'

const variants = {
  primary: 'bg-accent-solid text-on-solid shadow-card hover:brightness-95',
  secondary: 'border border-line-strong bg-surface shadow-card hover:bg-subtle',
  ghost: 'text-muted hover:bg-subtle hover:text-ink',
  danger: 'bg-danger-solid text-on-solid shadow-card hover:brightness-95',
}
const sizes = { md: 'min-h-9 px-3.5 py-1', sm: 'min-h-8 px-2.5 py-1 text-code', icon: 'size-8' }

type Look = { variant?: keyof typeof variants; size?: keyof typeof sizes; icon?: ReactNode; className?: string }

const classes = ({ variant = 'secondary', size = 'md', className }: Look) =>
  clsx(
    'inline-flex max-w-full shrink-0 items-center justify-center gap-2 rounded-lg font-medium disabled:opacity-50',
    variants[variant],
    sizes[size],
    className,
  )

/** The second half of a double click, which may land after the first has done its work, and on another button. */
export const isRepeatedClick = (event: MouseEvent) => event.detail > 1

/** Give `busy` to every button that calls the API. */
type ButtonProps = ComponentProps<'button'> & Look & { busy?: boolean }

export function Button({ variant, size, icon, className, busy, onClick, children, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      className={classes({ variant, size, className })}
      {...props}
      // Not `disabled`, which would drop the keyboard's focus.
      aria-disabled={busy || undefined}
      onClick={(event) =>
        busy || (busy === false && isRepeatedClick(event)) ? event.preventDefault() : onClick?.(event)
      }
    >
      {busy ? <LoaderCircle className="animate-spin" /> : icon}
      {children}
    </button>
  )
}

export function ButtonLink({ variant, size, icon, className, children, ...props }: ComponentProps<typeof Link> & Look) {
  return (
    <Link className={classes({ variant, size, className })} {...props}>
      {icon}
      {children}
    </Link>
  )
}
