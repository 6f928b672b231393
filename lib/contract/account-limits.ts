export const accountLimits = {
  shortestPassword: 8,
  alertAddresses: 10,
  invitationsPerHour: 30,
  passwordTries: 10,
  passwordWindowMinutes: 5,
} as const
