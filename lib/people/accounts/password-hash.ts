// A native module. Left to Next's bundler, it would be reached through a link, which `npm pack` drops.
export const { hash, verify } = await import(/* turbopackIgnore: true */ '@node-rs/argon2')
