/** Next calls this once, before it serves. */
export async function register() {
  if (process.env.NEXT_RUNTIME !== 'nodejs') return
  const { serveInNext } = await import('./bin/server/serve-in-next')
  await serveInNext()
}
