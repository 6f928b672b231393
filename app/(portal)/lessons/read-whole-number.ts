/** NaN unless it is digits. "1 200" is plain, but "1,200" is a thousand times less in Russian than in English. */
export function readWholeNumber(typed: string) {
  const digits = typed.replace(/\s/g, '')
  return /^\d+$/.test(digits) ? Number(digits) : NaN
}
