// Words that actions are often called by. They are hints: see `actions.ts` for what comes of one.

const SIGN_OUT = [
  '(log|sign) ?(me )?(out|off)|(end|close|kill|destroy) ?session|session ?(end|close|kill|destroy)',
  'abmeld(en|ung)|ausloggen|(se )?d[ée]connex?(ion|cter)|cerrar ?sesi[óo]n|desconectar|disconnetti|terminar ?sess[ãa]o',
  'uitloggen|afmelden|logga ?ut|logg? ?u[td]|kirjaudu ulos|wyloguj|odhl[áa]sit( se)?|kijelentkezés|выйти|выход|вийти|çıkış|keluar|đăng xuất|تسجيل الخروج',
];
const CHANGE = [
  'unsubscribe|cancel|opt ?out|delete|remove|destroy|deactivate|disable|revoke|unenrol+|unfollow|unpublish|(up|down)vote',
  'add ?to ?\\p{L}+|(empty|clear) ?(cart|basket|trash)|mark (all )?(as )?(un)?read',
  'l(ö|oe)schen|entfernen|abbestellen|supprimer|d[ée]sinscri(re|ption)|eliminar?|borrar|excluir|verwijderen|usuń|удалить',
];

/** These count at either end of a short name or label. */
export const TELLING = [...SIGN_OUT, ...CHANGE].join('|');

/** These are ordinary words too, so they count only where they stand alone, or in what is written as code. */
export const ORDINARY =
  'exit|quit|leave|disconnect|salir|sair|esci|quitter|del|rm|drop|purge|trash|add|vote|like|unlike|follow|subscribe|publish|approve|reject|accept|decline|toggle|reset|revert|rollback|restore|ban|flag|unwatch|buy';

/** Of languages that put no spaces between words. */
export const UNSPACED =
  /ログアウト|サインアウト|ログオフ|退会|削除|カートに|退出|登出|注销|註銷|删除|刪除|加入购物车|取消订阅|로그아웃|삭제|ออกจากระบบ/;

/** Keys that frameworks give to what proves that a request was meant, and to a method in disguise. */
export const PROOF_KEY = /^(_wpnonce|_method|sesskey|sectok|authenticity_token|form_key)$|[cx]srf/i;
