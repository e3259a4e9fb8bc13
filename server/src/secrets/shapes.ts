// The places in a text where only a secret can stand.
import { perText } from '../text/collections';
import type { Span } from '../text/span';
import { replaceVariables } from '../text/variables';
import { ANY_PASSWORD, mayBeSecret, SECRET_WORD } from './names';
import { isHarmless, looksLikePassword } from './values';

/** Takes the place of each letter of a password word, so that the long list of those is searched only once. */
const MARK = 'þ';
const WORD = `(?<!${MARK})${MARK}{2,}(?!${MARK})`;
const WORDS = new RegExp(SECRET_WORD, 'gi');

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|(?:'[^'\n]*')+|\x60[^\x60\n]*\x60`;
const ARGUMENT = String.raw`(${QUOTED}|\S+)`;
const LETTER = String.raw`[\w\u00c0-\u052f\u3040-\ud7af]`;
const NAME = `${WORD}${LETTER}{0,30}`;
const NAME_END = String.raw`(?:[}"'\]]|%%|%")?`;
const PORT = String.raw`(?:\d{1,5}|\$\{[^}]*\}|zq\d+standin)[/;?]`;

/** Such a phrase is a title or a message, as in "Get token: Sales". */
const ABOUT = String.raw`\b(?:get|check|first|second|last|next|invalid|wrong|bad|missing)`;

/** A command, and then the option that leads to its password. */
const command = (names: string, option: string, secret = ARGUMENT): string =>
  String.raw`(\b(?:${names})(?:\.exe)?\b(?:[^\n]|(?<=[\\^])\n){0,300}?\s${option})${secret}`;

/** In each, group 1 is the lead-in and group 2 the secret, with its quotes if it has any. */
const AFTER_A_WORD = [
  String.raw`(\b[a-z]{1,20}-(?:[a-z]{1,20}-){0,3}${WORD}: ?)([^\s"']+)`,
  // In XML, in JSON within a Java string, and in rows of key and value.
  String.raw`(<[\w:]{0,30}${NAME}(?:\s[^<>]{0,300})?>)([^<]+)(?=</)`,
  String.raw`(${NAME}\\"\s*:\s*\\")([^"\\]+)`,
  String.raw`((?:^|\n)[\w.]{0,30}${WORD}[;|\t])([^\s;|]+)(?=\r?\n|$)`,
  // In prose and properties.
  String.raw`(${NAME}(?<!${ABOUT} ${MARK}{2,12})[ \u00a0]?[:：](?![:=/])[ \t]*)(?!["']|(?:Bearer|Basic) )(\S+?)(?=(?:"[:,.]?)?(?:\s|$))`,
  String.raw`(${NAME} += +)([^\s"'.,;()]+)(?=[ \t]*(?:\r?\n|$))`,
  // In SQL and scripts. After a bare "=", a short name and a dot are a table's column.
  String.raw`(${NAME}(?:\s+(?:(?:like|contains|starts with|ends with|in list|regexp)\s+)?|\(\s*)N?)((?:'[^'\n]*')+)`,
  String.raw`(${NAME}\(\s*)(${QUOTED})(?=\s*\))`,
  String.raw`(\b(?:[gs]et|put|add)\w{0,20}\(\s*["'][^"'\n]{0,60}${NAME}${NAME_END}\s*,\s*)(${QUOTED})`,
  String.raw`(${NAME}${NAME_END}\s*(?:(?:[:=]=?|<>|!=|←)\s*N?|\.equals\())(${QUOTED})`,
  String.raw`(${NAME}=\{)((?:[^}\n]|\}\})+)(?=\})`,
  String.raw`(${NAME}=)(?!N?["'={]|\$\(|\$\{\w+:?[-=]|[a-z]\w?\.[a-z_${MARK}]+(?:[\s,)]|$)|\w{1,30}\.${WORD})([^\s&;"']+)`,
  String.raw`(${WORD}\s+for\s+\S{1,100}\s*=\s*)(${QUOTED})`,
  // In a shell: options, defaults, and words that are handed on.
  String.raw`((?:^|\s)(?:--?|/)(?!no-)(?:[a-z]{1,12}-){0,2}(?:store|key)?${WORD}[ :](?!-))${ARGUMENT}`,
  String.raw`(${NAME}(?:="?\$\{\w+)?:?[-=])(?<=\$\{${LETTER}{1,60}:?[-=])([^}]+)(?=\})`,
  String.raw`(${NAME}="?(?:\$\(|\x60)(?:echo|printf) +(?:-\w+ +)?)(${QUOTED}|[^\s|)\x60]+)`,
  String.raw`(\b(?:setx|setenv|configure set) +\w{0,30}${NAME} +)${ARGUMENT}`,
  String.raw`(\becho +(?:-\w+ +)?)(${QUOTED}|[^\s|]+)(?= *\|[^\n]{0,200}--${WORD}-stdin)`,
].map(compiled);

/** Each with what a text must hold for the search to be worth it. */
const BY_THEMSELVES = Object.entries({
  'enc:': String.raw`(enc:[\w.]+:|ENC:\[)([\w+/=]+)`,
  'Encrypted ': String.raw`(Encrypted )([\da-f]{6,})`,
  'PRIVATE KEY': String.raw`(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^]*?)(?=-----END|$)`,
  '(?:key|sig|signature)=': String.raw`([?&](?:key|sig|(?:x-amz-|x-goog-)?signature)=)([^\s&;"']+)`,
  '://\\S{0,300}@': String.raw`(://[^\s:/]*:)(?!${PORT})([^\s"]{1,300})(?=@)`,
  'jdbc:oracle|sqlplus|sqlldr|rman|(?:exp|imp)(?:dp)? |userid=|conn(?:ect)? ': String.raw`(\b(?:jdbc:oracle:\w+:|(?:sqlplus|sqlldr|rman\s+target|(?:exp|imp)(?:dp)?)(?:\.exe)?\s+(?:-\w+\s+)*|userid=|conn(?:ect)? +)["']?[\w$%{}#.]+/)("[^"\n]*"|[^\s@"']+)`,
  'Bearer |Basic ': String.raw`(\b(?:Bearer |Basic (?=[a-z]*[\d+=])))([\w+/=.~-]{6,})`,
  authorization: String.raw`(\bAuthorization["']?: *["']?\w+ )([\w+/=.~-]{6,})`,
  identified: String.raw`(\bidentified\s+(?:with\s+\S+\s+)?by\s+(?:password\s+)?)(${QUOTED}|[^\s;]+)`,
  'getConnection\\(': String.raw`(\bgetConnection\([^()]{0,300},[^(),]{0,100},\s*)(${QUOTED})`,
  '(?:log_?[io]n|sign_?in|auth|connect)\\w{0,20}\\(': String.raw`((?:log_?[io]n|sign_?in|auth(?:enticat\w+)?|\bconnect)\((?:(?:[^(),\n]|\([^()]*\)){1,100},\s*){1,3})(${QUOTED})(?=\s*(?:\)|\.toCharArray))`,
  sshpass: String.raw`(\bsshpass +-p *)${ARGUMENT}`,
  'mysql|mariadb|7z|rar\\b': command(
    String.raw`mysql\w{0,6}|mariadb|7z[ar]?|(?:un)?rar`,
    '-h?p(?![\\s-])',
  ),
  'mongo|ncftp': command(String.raw`mongo(?:dump|restore|export|import|sh)?|ncftp\w{0,4}`, '-p ?'),
  'sqlcmd|bcp|[io]sql': command('sqlcmd|bcp|isql|osql', '-P ?'),
  'zip\\b': command('(?:un)?zip', '-[a-z]{0,3}P '),
  // Whatever the program, after a user's name these options give the password, unless it is a port.
  ' -(?:x?p|w) ': String.raw`(\s-(?:x?u|n|d|-user(?:name)?) +[^\s-][^\n]{0,200}?\s-(?:x?p|w) +)(?![-|<>]|\d{1,5}\b)${ARGUMENT}`,
  'quote pass ': String.raw`(\bquote pass +)(\S+)`,
  'crypt\\(': String.raw`((?:aes|des|sym)_(?:de|en)crypt\([^(),]{1,100},\s*)(${QUOTED})`,
  'redis-cli': command('redis-cli', '-a '),
  curl: command('curl', String.raw`(?:-u|--user)[ =]?["']?[^\s:]+:`, String.raw`([^\s"']+)`),
  lftp: command(
    'lftp|open',
    String.raw`(?:-u|--user)[ =]?["']?[^\s,]+,`,
    String.raw`(${QUOTED}|[^\s"']+)`,
  ),
  'smbclient|smbget|rpcclient': command(
    'smbclient|smbget|rpcclient',
    String.raw`(?:-U|--user)[ =]?["']?[^\s%]+%`,
    String.raw`([^\s"']+)`,
  ),
  smbclient: String.raw`(\bsmbclient\s+["']?[/\\]{2}\S+ +)(?![-|<>])${ARGUMENT}`,
  'net +use ': String.raw`(\bnet +use +(?:(?:[a-z]:|\*) +)?(?:"[^"\n]*"|\\\\\S+) +(?:/\S+ +)*)(?![/*|&>])${ARGUMENT}`,
}).map(([hint, shape]) => ({ hint: new RegExp(hint, 'i'), shape: compiled(shape) }));

const LOGIN_CUE = new RegExp(
  String.raw`${WORD}|log_?[io]n|\buser +\S+ +(?:using )?\S*\d|\b(?:basic|kinit|sudo|isql|sqlldr|openssl|openrowset|md5)\b|securestring|getConnection|crypt`,
  'i',
);
const CUE_REACH = 80;
/** Names in code and files have dots or underscores, or do not end in a digit or a sign. */
const LONE_WORD =
  /(?<=^|[\s"'`:,/])(?<![./]\w{0,60}\/)[\p{L}\d][\p{L}\d!#%&*+?^~@]{6,38}?[\d!#%&*?](?=$|[\s"'`,;>)@\\]|\.(?:\s|$))/gu;

const HAS_HINT = new RegExp(BY_THEMSELVES.map(({ hint }) => hint.source).join('|'), 'i');

/** What stands between two literals of a script, such as `" + password + "`. */
const CONCATENATION = /^\s*(?:[&+]\s*[[\w(].*[&+]|\+\s*(?:context\.|\().*|\+\s*[\w.]+\()\s*$/i;

/** Prose and code can fit the others by chance, as in "password: none" or "identified by name". */
const CERTAIN = new Set(
  BY_THEMSELVES.filter(
    ({ hint }) => !/conn|authorization|identified|Bearer|key|x\?p/.test(hint.source),
  ).map(({ shape }) => shape),
);

/** Without their quotes. They can overlap. */
export function secretsIn(text: string): readonly Shaped[] {
  return text.length < 5 ? [] : shapesIn(text);
}

type Shaped = Span & { readonly isCertain: boolean };

const shapesIn = perText((text): Shaped[] => {
  const marked = text.replace(WORDS, ({ length }) => MARK.repeat(length));
  const searches = [
    ...(marked === text ? [] : AFTER_A_WORD.map((shape) => [shape, marked] as const)),
    ...(HAS_HINT.test(text) ? BY_THEMSELVES : [])
      .filter(({ hint }) => hint.test(text))
      .map(({ shape }) => [shape, text] as const),
  ];
  const shaped = searches.flatMap(([shape, searched]) =>
    [...searched.matchAll(shape)].flatMap(({ 1: leadIn = '', 2: found = '', index }) => {
      const written = text.slice(index + leadIn.length, index + leadIn.length + found.length);
      const quotes = Number(/^(["'`])[^]*\1$/.test(written));
      const secret = written.slice(quotes, written.length - quotes);
      const start = index + leadIn.length + quotes;
      // A text can pass the gate twice, the second time inside a sentence.
      const isNone =
        isHarmless(secret) ||
        /^••••[\W]*$/.test(secret) ||
        CONCATENATION.test(secret) ||
        (searched !== text && !mayBeSecret(nameAt(text, index + leadIn.lastIndexOf(MARK)), secret));
      return isNone ? [] : { start, end: start + secret.length, isCertain: CERTAIN.has(shape) };
    }),
  );
  return [...shaped, ...passwordsNearLogins(text, marked)];
});

/** The whole name that has a letter there. */
function nameAt(text: string, index: number): string {
  const before = /[\p{L}\d_-]*$/u.exec(text.slice(Math.max(0, index - 60), index))?.[0] ?? '';
  const name = before + (/^[\p{L}\d_]*/u.exec(text.slice(index, index + 60))?.[0] ?? '');
  // Some languages take several words to say it.
  return hasSecretWord(name) ? name : ANY_PASSWORD;
}

/** People write a password down in endless ways, so one that looks like one only needs a cue nearby. */
function passwordsNearLogins(text: string, marked: string): Shaped[] {
  if (!/[a-z!@#%&*]\d|[a-z\d][!#%&*]/i.test(text) || !LOGIN_CUE.test(marked)) return [];
  return [...text.matchAll(LONE_WORD)].flatMap(({ 0: word, index: start }) => {
    const end = start + word.length;
    const isNear = (): boolean =>
      LOGIN_CUE.test(marked.slice(Math.max(0, start - CUE_REACH), end + CUE_REACH / 2));
    return looksLikePassword(word) && isNear() ? { start, end, isCertain: false } : [];
  });
}

export function hasSecretWord(text: string): boolean {
  return text.search(WORDS) >= 0;
}

/** The variables that stand where the text would have a secret, as in a URL or a command. */
export function secretVariablesIn(text: string): string[] {
  // A variable is no secret, so each gives way to a word that could be one.
  const names: string[] = [];
  const filled = replaceVariables(text, (name) => `zq${names.push(name)}standin`);
  if (names.length === 0) return [];
  const secrets = secretsIn(filled).map(({ start, end }) => filled.slice(start, end));
  return names.filter((_, index) => secrets.some((each) => each.includes(`zq${index + 1}standin`)));
}

/** The last part of a path or URL. All of it if that would cut off what shows a secret to be one. */
export function lastPartOf(path: string): string {
  const [part = '', slashes = ''] = /([^/\\]*)([/\\]*)$/.exec(path.slice(-2000))?.slice(1) ?? [];
  const start = path.length - part.length - slashes.length;
  return secretsIn(path).some(({ end }) => end >= start) ? path : part;
}

function compiled(shape: string): RegExp {
  return new RegExp(shape, 'gi');
}
