import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/**
 * Turbopack reaches each package that it does not bundle through a link with a hashed name, and `npm pack` drops
 * links. This gives the packages their own names back, so that Node finds them wherever the service is installed.
 * @param {string} build
 */
export function nameExternals(build) {
  const links = join(build, 'node_modules')
  if (!existsSync(links)) return
  const aliases = readdirSync(links).flatMap((name) =>
    name.startsWith('@') ? readdirSync(join(links, name)).map((inner) => `${name}/${inner}`) : name,
  )
  for (const name of readdirSync(join(build, 'server'), { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.js')) continue
    const file = join(build, 'server', name)
    const code = readFileSync(file, 'utf8')
    // File names hold the alias too, but only a module's name begins with it.
    const named = aliases.reduce((text, alias) => text.replaceAll(`"${alias}`, `"${alias.replace(/-\w+$/, '')}`), code)
    if (named !== code) writeFileSync(file, named)
  }
  rmSync(links, { recursive: true })
}
