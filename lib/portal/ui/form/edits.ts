/** What the reader has typed over the stored values, each with the value that it replaced. */
export type Edits<Values> = { [Name in keyof Values]?: { value: Values[Name]; over: Values[Name] } }

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b)

const namesIn = <Values>(edits: Edits<Values>) => Object.keys(edits) as (keyof Values)[]

/** A field that is put back to its stored value is untouched again. */
export function withEdit<Values, Name extends keyof Values>(
  edits: Edits<Values>,
  stored: Values,
  name: Name,
  value: Values[Name],
): Edits<Values> {
  const { [name]: earlier, ...others } = edits
  if (same(value, stored[name])) return others as Edits<Values>
  return { ...edits, [name]: { value, over: earlier ? earlier.over : stored[name] } }
}

export const changesIn = <Values>(edits: Edits<Values>) =>
  Object.fromEntries(namesIn(edits).map((name) => [name, edits[name]!.value])) as Partial<Values>

/** Whether someone else has changed an edited field since, and to another value. */
export const isOvertaken = <Values>(edits: Edits<Values>, stored: Values) =>
  namesIn(edits).some((name) => ![edits[name]!.over, edits[name]!.value].some((known) => same(known, stored[name])))

/** Only what was typed after `sent` went out. */
export const typedSince = <Values>(edits: Edits<Values>, sent: Edits<Values>) =>
  Object.fromEntries(
    namesIn(edits)
      .filter((name) => edits[name] !== sent[name])
      .map((name) => [name, edits[name]]),
  ) as Edits<Values>
