// What a name says about the value beside it. A finding needs better evidence than a mask.
import { perText } from '../text/collections';
import { isAddress, isTrivial, looksLikePassword, looksRandom } from './values';

/** These mean nothing else, wherever they stand in a name. */
const PASSWORD = [
  'pass?w(?:or[dt]|r?d|oert|(?![a-z]))|pass(?:ord|phrase|code)|pass?_word|pw(?:or)?d|(?<![iu])pss?w(?![aehi])',
  '(?<!^[rd]e|[^a-z][rd]e)senha|palavra.?passe|contrase(?:[nñ]|n[hiy])a|mot.?(?:de.?)?passe|(?<!c)mdp(?!ost)',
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
const SHORT = String.raw`(?:(?<!by|com|sur|over|under|tres)pass|pw|secrets?|segredo|token|cookie|credentials?|(?<![a-z])(?:passe|jwt)|(?<=^|[^a-z_]|(?:${SYSTEM})_)creds?|authorization)(?:value|string|text|${SYSTEM})?(?![a-z])`;

/** For regular expressions that ignore case. It leaves out facts about a secret, as in "token_type". */
export const SECRET_WORD = `(?:${PASSWORD}|${KEY}|${SHORT})(?![_.-]?(?:type|id(?![a-z])|field|length|count|expir|policy|stat(?:us|e)|changed|reset|updated))`;

/** Each means "password" to some and "key column" to others. */
const AMBIGUOUS = '(?<!en|auto|es)clave|chave|parola|chiave|schl(?:ü|ue)ssel|klucz|ключ|mima';
const DOUBTFUL_WORD = `(?:${AMBIGUOUS}|(?:(?<!(?:sort|primary|foreign|join|group|lookup|business|surrogate|technical)_?)key|(?<![a-z])(?:cl[eé]f?|pin|auth|salt|bearer))(?![a-z]))`;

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
    '(?:^|_)(?:use|is|has|algorithm|strength|min|max|len|size|col|days|flag|usa|tipo|campo|coluna|columna|tabela|tabla|tamanho|longitud|fecha|arquivo|archivo|fichero|fichier|datei)(?:_|$)',
    '(?:(?<!pro)file|path|dir|folder|ur[il]|name|column|table|(?<!up|vali)date|time|label|prompt|hint|format|pattern|regex|algo(?:rithm)?|error|_reset|mode|enabled|required|header|query|message|field|type|length|status|subject|title|template|provider|method|_at|_id)s?$',
  ].join('|'),
);

/** Stands in for a name, where a value is known to end up as a password. */
export const ANY_PASSWORD = 'password';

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
const NAME_OR_CODE =
  /[\s%$]|^\W?[a-z_]+[=_]$|^[a-z_]+\/[a-z_]+\/|^\p{L}+(?:[_.-]\p{L}+)+$|^\p{Lu}+$|^\p{Lu}\p{Ll}+$|^\p{Ll}+(?:\p{Lu}\p{Ll}+)+$/u;

/** The less a name says, the more its value must look the part. */
export function mayBeSecret(name: string, written: string): boolean {
  const { isPassword, isSecret, isDoubtful, isDescribing, isBare } = verdictOn(name);
  if (!isSecret && !isDoubtful) return false;
  const value = written.replace(/^(["'])(.*)\1$/s, '$2');
  if (isTrivial(value)) return false;
  if (isPassword) return !(isAddress(value) && /[Kk]ey$|KEY$|^(?:OLD)?PWD$/.test(name));
  if (/^(?:.{0,3}|-?\d{0,5})$/.test(value) || isAddress(value)) return false;
  if (isDescribing) return looksLikePassword(value) && !/\.[a-z]{2,4}$/.test(value);
  // A token may follow its scheme, as in "Bearer …".
  if (isSecret) return !/\s/.test(value.replace(/^\w+ (?=\S{8})/, ''));
  // A surrogate key, as in "date_key".
  if (/\w_?key$/i.test(name) && /^\d{1,10}$/.test(value)) return false;
  return (
    (isBare && !/\s|^[A-Z]+_[A-Z_]+$/.test(value)) ||
    !NAME_OR_CODE.test(value) ||
    looksLikePassword(value)
  );
}

/** Whether a field such as "key" or "param" holds the name of the value beside it. */
export function namesAnother(field: string): boolean {
  return /name|key|param|prop|code|header|setting|attr|var/i.test(field) && !isValueField(field);
}

export function isValueField(field: string): boolean {
  return /val|conte[nuú]|wert/i.test(field);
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
