// Next can neither bundle it nor, once `npm pack` has dropped its links, find it. So Node loads it by name.
const { default: pino } = await import(/* turbopackIgnore: true */ 'pino')

const MOST_UNWRITTEN_BYTES = 16 * 1024 * 1024
/** A write for each line would take a twentieth of the service's time. */
const GATHER = { minLength: 8192, periodicFlush: 50 }

/** JSON lines on standard output. A stuck or full destination costs lines, never deliveries. */
export function createLog(level: string, onError = () => {}) {
  const destination = pino
    .destination({ sync: false, maxLength: MOST_UNWRITTEN_BYTES, contentMode: 'buffer', ...GATHER })
    .on('error', () => {})
  return pino(
    {
      level,
      base: null,
      formatters: { level: (label) => ({ level: label }) },
      hooks: {
        logMethod(line, write, severity) {
          if (severity >= pino.levels.values.error!) onError()
          write.apply(this, line)
        },
      },
    },
    // Given text, the destination would copy all that it has gathered at every line.
    { write: (line) => void destination.write(Buffer.from(line) as unknown as string) },
  )
}
