/** What an added event type may be. Together these bound the time that checking one event takes. */
export const typeLimits = {
  types: 100,
  nameLength: 64,
  /** With each `$ref` written out. */
  schemaBytes: 16 * 1024,
  subschemas: 250,
  patternLength: 512,
  /** Each pattern's compiled size times the characters that it may meet in one event, summed. */
  patternSteps: 2_000_000,
  dataBytes: 16 * 1024,
  dataValues: 1000,
  dataDepth: 10,
} as const
