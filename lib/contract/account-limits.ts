export const accountLimits = {
  shortestPassword: 8,
  alertAddresses: 10,
  invitationsPerHour: 30,
  passwordTries: 10,
  passwordWindowMinutes: 5,
  /** Of one link that sets a password, on one instance. */
  linkTriesPerMinute: 20,
  codeTries: 5,
  codeWindowMinutes: 5,
  codeTriesPerDay: 20,
  recoveryCodes: 10,
  /** Sign-ins from new browsers, and requests for a reset, each on one instance. */
  strangersPerSecond: 30,
} as const
