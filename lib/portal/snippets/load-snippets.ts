import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { runtime } from '@/lib/system/runtime'
import { cutSnippet } from './cut-snippet'
import { npmInstall, pipInstall } from './install-commands'

export interface Snippet {
  id: 'node' | 'django' | 'php'
  language: 'javascript' | 'python' | 'php'
  install: string | null
  /** A whole file that runs as it is: server.mjs, Django's urls.py, or webhook.php. */
  code: string
}

/** The shortest right receiver in each language, cut from the examples. */
export async function loadSnippets(publicUrl: string): Promise<Snippet[]> {
  const cut = async (path: string) => cutSnippet(await readFile(join(runtime().root, 'sdk', path), 'utf8'))
  const [node, django, php, phpFunction] = await Promise.all([
    cut('examples/express/server.mjs'),
    cut('examples/django/school/urls.py'),
    cut('examples/php/public/webhook.php'),
    cut('php/whiteboard.php'),
  ])
  const phpInOneFile = `${php.replace(/^require .*\n+/m, '')}\n${phpFunction.replace('<?php\n', '')}`
  return [
    { id: 'node', language: 'javascript', install: npmInstall(publicUrl, 'express'), code: node },
    { id: 'django', language: 'python', install: pipInstall(publicUrl), code: django },
    { id: 'php', language: 'php', install: null, code: phpInOneFile },
  ]
}
