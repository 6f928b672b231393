export const docs = { title: 'Partner guide', contents: 'Contents', openPortal: 'Open the portal' }
