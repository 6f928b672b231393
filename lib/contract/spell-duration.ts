const UNITS = { hour: 3_600_000, minute: 60_000, second: 1000, millisecond: 1 }

/** A setting in words, such as "5 minutes", in the largest unit that keeps it exact. */
export function spellDuration(ms: number, locale: string) {
  const [unit, size] = Object.entries(UNITS).find(([, each]) => ms % each === 0)!
  return new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long' }).format(ms / size)
}
