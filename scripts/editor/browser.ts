import { type Browser, chromium } from 'playwright-core';
import which from 'which';
import { requirePrograms } from './install';

const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export function launchBrowser(): Promise<Browser> {
  if (!process.env.CHROMIUM) requirePrograms({ chromium: 'chromium' });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? which.sync('chromium'),
    args: OFFLINE,
  });
}
