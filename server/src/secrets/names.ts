// What a name says about the value beside it. Masks go by any hint; a finding needs good evidence.
import { perText } from '../text/collections';
import { looksLikePassword, looksRandom } from './values';

/** These mean nothing else, wherever they stand in a name. */
const PASSWORD = [
  'pass?w(?:or[dt]|r?d|oert|(?![a-z]))|pass(?:ord|phrase|code)|pass?_word|pw(?:or)?d|(?<![iu])pss?w(?![aehi])',
  '(?<!^[rd]e|[^a-z][rd]e)senha|palavra.?passe|contrase(?:[nñ]|n[hiy])a|mot.?(?:de.?)?passe|(?<!c)mdp',
  'kennwort|zugangscode|geslo|wachtwoord|has[lł]o|heslo|jelsz[oó]|lozinka|salasana|l[oö]senord|adgangskode',
  '(?<![a-z])[sşš]i\u0307?fr[ae](?![a-z])|[sş]ifresi|(?<![a-z])(?:snh|parol)(?![a-z])|kata.?sandi|m[aậ]t.?kh[aẩ]u',
  'парол|パスワード|暗証番号|密[码碼钥]|秘钥|口令|비밀번호|암호|κωδικ|סיסמ[הא]|كلمة.?(?:المرور|السر)|รหัสผ่าน',
].join('|');

const KEY =
  '(?:api|app|access|private|account|secret|client|consumer|master|encryption|signing|subscription|licen[cs]e|auth|sas|aes)[_.-]?key';

/** What a password is for. Beside one of these, an ambiguous word means a password. */
const SYSTEM =
  'db|bd|s?ftps?|ssh|dwh?|pg|(?:my|ms)?sql|jira|ora(?:cle)?|e?mail|smtp|proxy|ldap|api|user|usr|usuario|admin|root|login|acces+o?|prod|dev|test|zip|store|keyfile';

/** These also start longer words, as in "secretary" and "passenger". */
const SHORT = String.raw`(?:(?<!by|com|sur|over|under|tres)pass|pw|secrets?|segredo|token|cookie|credentials?|(?<![a-z])(?:creds?|passe|jwt)|authorization)(?:value|string|text|${SYSTEM})?(?![a-z])`;

/** For regular expressions that ignore case. It leaves out facts about a secret, as in "token_type". */
export const SECRET_WORD = `(?:${PASSWORD}|${KEY}|${SHORT})(?![_.-]?(?:type|id(?![a-z])|field|length|count|expir|policy|stat(?:us|e)|changed|reset|updated))`;

/** Each means "password" to some and "key column" to others. */
const AMBIGUOUS = '(?<!en|auto|es)clave|chave|parola|chiave|schl(?:ü|ue)ssel|klucz|ключ|mima';
const DOUBTFUL_WORD = `(?:${AMBIGUOUS}|(?:(?<!(?:sort|primary|foreign|join|group|lookup|business|surrogate)_?)key|(?<![a-z])(?:cl[eé]f?|pin|auth|salt|bearer))(?![a-z]))`;

const SECRET_NAME = new RegExp(SECRET_WORD);
const DOUBTFUL_NAME = new RegExp(DOUBTFUL_WORD);
const BARE_NAME = new RegExp(`^(?:${AMBIGUOUS})_?\\d*$`);
const PASSWORD_NAME = new RegExp(
  [
    String.raw`${PASSWORD}|${KEY}(?:_?(?:${SYSTEM}|\d+))?$`,
    String.raw`(?:^|_)pass(?:_?\d+)?$|pw(?:_?\d+)?$`,
    `(?:^|_)(?:${SYSTEM})_?(?:pass|pw|${AMBIGUOUS})(?![a-z])`,
    `(?:^|_)(?:pass|pw|${AMBIGUOUS})_?(?:${SYSTEM})(?![a-z])`,
  ].join('|'),
);

/** Such a name holds a fact about a secret, such as where it is kept. */
const DESCRIBING_NAME = new RegExp(
  [
    '^(?:use|is|has|ask|prompt|encrypt|hide|save|show|check|first|second|last|single|multi)_?pass',
    '(?:^|_)(?:use|is|has|min|max|len|size|col|days|flag|usa|tipo|campo|coluna|columna|tabela|tabla|tamanho|longitud|fecha|arquivo|archivo|fichero|fichier|datei)(?:_|$)',
    '(?:file|path|dir|folder|ur[il]|name|column|table|date|time|label|prompt|hint|format|pattern|regex|algorithm|mode|enabled|required|header|query|message|field|type|length|status|subject|title|template|_at|_id)s?$',
  ].join('|'),
);

interface Verdict {
  readonly isSecret: boolean;
  readonly isDoubtful: boolean;
  readonly isPassword: boolean;
  readonly isBare: boolean;
  readonly isDescribing: boolean;
}

/** The same few tags are asked about millions of times. */
const verdictOn = perText((name): Verdict => {
  const plain = name
    .normalize('NFKC')
    .replace(/[\s./-]+/g, '_')
    .toLowerCase();
  const parted = name.replace(/(?<=\p{Ll})(?=\p{Lu})|[\s./-]+/gu, '_').toLowerCase();
  const fits = (pattern: RegExp): boolean => pattern.test(plain) || pattern.test(parted);
  const isDescribing =
    fits(DESCRIBING_NAME) || (fits(/(?:host|server|port)$/) && !fits(PASSWORD_NAME));
  const isPassword = !isDescribing && fits(PASSWORD_NAME);
  const isSecret = isPassword || fits(SECRET_NAME);
  const isDoubtful = !isSecret && fits(DOUBTFUL_NAME);
  return { isSecret, isDoubtful, isPassword, isDescribing, isBare: fits(BARE_NAME) };
});

export function isSecretName(name: string): boolean {
  return verdictOn(name).isSecret;
}

/** It only counts in a name that a user chose: the tools call many harmless things a key. */
export function isDoubtfulName(name: string): boolean {
  return verdictOn(name).isDoubtful;
}

/** Under a name such as "customer_key", most values are plainly codes, or the names of columns. */
export function isDoubtfulValue(name: string, written: string): boolean {
  const { isDoubtful, isBare } = verdictOn(name);
  const value = written.replace(/^(["'])(.*)\1$/s, '$2');
  const isNameOrCode = /[\s%$]|^\p{L}+(?:[_.-]\p{L}+)+$|^\p{Lu}+$|^\p{Ll}+(?:\p{Lu}\p{Ll}+)+$/u;
  return (
    isDoubtful && !/^(?:.{0,3}|-?\d{0,5})$/.test(value) && (isBare || !isNameOrCode.test(value))
  );
}

/** Whether a value, such as the name of a header, says that the value beside it is a secret. */
export function isSecretKey(text: string): boolean {
  return /^\S{1,100}(?: \S{1,30}){0,2}$/.test(text) && isSecretName(text);
}

/** Whether any value under this name is a password. */
export function isPasswordName(name: string): boolean {
  return verdictOn(name).isPassword;
}

/** Whether what has this name may be a secret itself, and not just the file or column of one. */
export function mayNameSecret(name: string): boolean {
  const { isSecret, isDoubtful, isDescribing } = verdictOn(name);
  return (isSecret || isDoubtful) && !isDescribing;
}

/** Whether name and value together leave no real doubt. */
export function isEvidentSecret(name: string, value: string): boolean {
  const { isPassword, isSecret, isBare } = verdictOn(name);
  if (isPassword || !mayNameSecret(name)) return isPassword;
  return isSecret || isBare ? looksLikePassword(value) || looksRandom(value) : false;
}
