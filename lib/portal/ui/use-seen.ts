import { useEffect, useRef, useState } from 'react'

/** A ref, and whether its element has come near the screen yet. For work that can wait until then. */
export function useSeen<Of extends Element>() {
  const ref = useRef<Of>(null)
  const [seen, setSeen] = useState(false)
  useEffect(() => {
    if (seen || !ref.current) return
    const observer = new IntersectionObserver(
      (entries) => entries.some((each) => each.isIntersecting) && setSeen(true),
      { rootMargin: '200px' },
    )
    observer.observe(ref.current)
    return () => observer.disconnect()
  }, [seen])
  return [ref, seen] as const
}
