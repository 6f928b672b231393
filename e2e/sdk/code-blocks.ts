import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../support/service'

/** Finds a page's first block of code that holds all of these texts. Its fence, with the language, counts too. */
export function codeIn(page: string) {
  const blocks = [...readFileSync(join(root, 'docs', page), 'utf8').matchAll(/^```\w+\n([^]*?)\n```$/gm)]
  return (...texts: string[]) => {
    const found = blocks.find(([whole]) => texts.every((text) => whole.includes(text)))
    if (!found) throw new Error(`${page} has no code with ${texts.join(' and ')}.`)
    return found[1]!
  }
}
