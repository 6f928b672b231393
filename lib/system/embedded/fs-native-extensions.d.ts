declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on the whole file if it is free. */
  export function tryLock(fd: number): boolean
}
