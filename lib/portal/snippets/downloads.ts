/** What `bin/build-sdks.js` makes, and the service serves under /sdk/ with no key. */
export const downloads = {
  node: { name: 'whiteboard-studio-partner.tgz', type: 'application/gzip' },
  // pip reads the version from the file's name.
  python: { name: 'whiteboard_partner-1.0.0-py3-none-any.whl', type: 'application/zip' },
  php: { name: 'whiteboard.php', type: 'text/plain; charset=utf-8' },
  composer: { name: 'whiteboard-studio-partner-php.zip', type: 'application/zip' },
  examples: { name: 'whiteboard-examples.zip', type: 'application/zip' },
}
