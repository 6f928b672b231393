import Link from 'next/link'
import type { ReactNode } from 'react'

/** A tag for `t.rich`, which turns a part of a message into a link. */
export function linkTo(href: string) {
  return function TextLink(chunks: ReactNode) {
    return (
      <Link href={href} prefetch={false} className="link">
        {chunks}
      </Link>
    )
  }
}
