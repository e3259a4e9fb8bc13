// Tells which database a connection leads to, in the same terms for every format.
import type { Server } from '../model/datasets';

const KINDS = Object.entries({
  mysql: /mysql|maria|infobright|aurora/i,
  postgresql: /postgre|greenplum|redshift/i,
  oracle: /oracle/i,
  sqlserver: /ms_?sql|sqlserver|jtds|azure/i,
  '': /^(?:generic|jdbc|db|h2|hypersonic|)$/i,
});

/** `database` may be a JDBC URL, and may have options after it. */
export function serverOf(type: string, host: string, port: string, database: string): Server {
  const url =
    /^jdbc:(\w+):(?:[\w:/]*?@\/*|[\w:]*\/\/)?((?:\$\{[^}]*\}|[^/:;?])*)(?::((?:\$\{[^}]*\}|\d)+))?[/:]?([^]*)$/i.exec(
      database,
    );
  if (url) {
    const [, driver = '', ownHost = '', ownPort = '', rest = ''] = url;
    return serverOf(
      driver,
      ownHost,
      ownPort,
      /database(?:Name)?=([^;&]*)/i.exec(rest)?.[1] ?? rest,
    );
  }
  const name = host
    .replace(/^.*@/, '')
    .trim()
    .toLowerCase()
    .replace(/^127\.0\.0\.1$/, 'localhost');
  const isUsualPort = /^(?:-1|3306|5432|1521|1433|)$|\$\{/.test(port.trim());
  return {
    kind: KINDS.find(([, pattern]) => pattern.test(type))?.[0] ?? type.toLowerCase(),
    host: name && !isUsualPort ? `${name}:${port.trim()}` : name,
    database: (/^(?:\$\{[^}]*\}|[^?;])*/.exec(database)?.[0] ?? '').replace(/^\//, '').trim(),
  };
}

const NAMES: Readonly<Record<string, string>> = {
  mysql: 'MySQL',
  postgresql: 'PostgreSQL',
  oracle: 'Oracle',
  sqlserver: 'SQL Server',
};

export function describeServer({ kind, host, database }: Server): string {
  return [NAMES[kind] ?? kind, [host, database].filter(Boolean).join('/')]
    .filter(Boolean)
    .join(' · ');
}
