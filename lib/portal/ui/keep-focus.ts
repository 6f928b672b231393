const PLACES = 'section, form, [role=dialog], main'

/**
 * When the control that has the focus vanishes or is disabled, a browser drops the focus to the body, and a screen
 * reader loses its place. This gives it to the nearest part of the page that is still there. Returns the way to stop.
 */
export function keepFocus() {
  let held: { control: Element; places: HTMLElement[] } | undefined
  const isLost = (control: Element) => !control.isConnected || control.matches(':disabled')
  const placesAround = (element: Element): HTMLElement[] => {
    const place = element.parentElement?.closest<HTMLElement>(PLACES)
    return place ? [place, ...placesAround(place)] : []
  }

  const observer = new MutationObserver(() => {
    if (!held || !isLost(held.control)) return
    const place = held.places.find(({ isConnected }) => isConnected)
    held = undefined
    if (place && !place.hasAttribute('tabindex')) {
      place.tabIndex = -1
      place.addEventListener('blur', () => place.removeAttribute('tabindex'), { once: true })
    }
    place?.focus({ preventScroll: true })
  })
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ['disabled'] })

  const listening = new AbortController()
  const { signal } = listening
  function hold({ target }: FocusEvent) {
    held = { control: target as Element, places: placesAround(target as Element) }
  }
  // A removal fires this too, before it happens. Leaving the window does not move the focus.
  const letGo = () =>
    queueMicrotask(() => {
      if (held && !isLost(held.control) && document.activeElement !== held.control) held = undefined
    })
  document.addEventListener('focusin', hold, { signal })
  document.addEventListener('focusout', letGo, { signal })
  return () => {
    observer.disconnect()
    listening.abort()
  }
}
