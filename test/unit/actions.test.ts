import { expect, test } from 'vitest';
import { suspicionOf } from '../../src/core/trust/actions';

const of = (path, label) => suspicionOf(`http://x${path}`, typeof label === 'string' ? { text: label } : label);

test.each([
  ['/orders/1/cancel'],
  ['/f/a.pdf?del=1'],
  ['/m?op=del&id=1'],
  ['/delete_comment/4'],
  ['/deleteComment/4'],
  ['/remove-item-4'],
  ['/cart/add/5'],
  ['/?add-to-cart=5'],
  ['/index.php?title=Moss&action=delete'],
  ['/unsubscribe/5f2c9a1e7b3d4c60aa'],
  ['/go?_wpnonce=9'],
  ['/n/3', 'Delete'],
  ['/n?note=a', 'Kommentar löschen'],
  ['/n/3/x', { hasMethod: true }],
])('%s (%j) is never asked for', (path, label) => expect(of(path, label)).toBe('action'));

test.each([
  ['/logout.html'],
  ['/session/end'],
  ['/users/sign_out'],
  ['/?cmd=doLogout'],
  ['/v2/cli/rm/'],
  ['/3.11/delete/'],
  ['/delete/2019/a.pdf'],
  ['/bye', 'Sign out (ann)'],
  ['/s', 'サインアウト'],
])('%s (%j) is only words', (path, label) => expect(of(path, label)).toBe('doubtful'));

test.each([
  ['/2019/05/how-to-remove-old-stains'],
  ['/people/12', 'Mark Twain'],
  ['/remove.py'],
  ['/search?q=delete&page=2'],
  ['/get?id=1&token=5f2c9a1e7b3d4c60'],
  ['/uc?id=1&confirm=t'],
  ['/n/3', 'Why I chose to delete my account'],
])('%s (%j) is no action', (path, label) => expect(of(path, label)).toBeUndefined());
