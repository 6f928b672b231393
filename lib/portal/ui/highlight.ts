import { createCssVariablesTheme, createHighlighterCore } from 'shiki/core'
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript'

const grammars = {
  json: () => import('shiki/langs/json.mjs'),
  bash: () => import('shiki/langs/bash.mjs'),
  javascript: () => import('shiki/langs/javascript.mjs'),
  typescript: () => import('shiki/langs/typescript.mjs'),
  python: () => import('shiki/langs/python.mjs'),
  php: () => import('shiki/langs/php.mjs'),
}

export type Language = keyof typeof grammars

// The default engine is WebAssembly, which the Content-Security-Policy forbids.
const highlighter = createHighlighterCore({
  engine: createJavaScriptRegexEngine(),
  themes: [createCssVariablesTheme({ name: 'portal' })],
})

/** Lines of coloured tokens. Tokens, not HTML, so that the code stays text. */
export async function highlight(code: string, language: Language) {
  const shiki = await highlighter
  await shiki.loadLanguage(grammars[language])
  return shiki.codeToTokensBase(code, { lang: language, theme: 'portal' })
}
