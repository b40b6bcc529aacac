import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numbered, safeName, safePath } from '../../src/core/names/safe';
import { fileName } from '../../src/core/output/file-name';

function named(paths, headers = {}, more = {}) {
  const hops = [paths].flat().map((path) => ({ url: new URL(path, 'http://x').href, at: 0, status: 200, headers }));
  return fileName({ redirects: hops.slice(0, -1), reply: hops.at(-1), isPage: false, isPacked: false, ...more });
}
const typed = (type) => ({ 'content-type': type });

describe('from Content-Disposition', () => {
  test.each([
    ['attachment; filename="kit.tar.gz";', 'kit.tar.gz'],
    [`attachment; filename="${Buffer.from('Größe 表.pdf').toString('latin1')}"`, 'Größe 表.pdf'],
    ['attachment; filename="caf\xe9.pdf"', 'café.pdf'],
    ['attachment; filename="caf%C3%A9%201.pdf"', 'café 1.pdf'],
    ['attachment; filename="90%.pdf"', '90_.pdf'],
    [`inline; filename*=UTF-8''%E2%82%AC.pdf; filename="euro.pdf"`, '€.pdf'],
    [`attachment; filename*="utf-8''a%20b.pdf"`, 'a b.pdf'],
    [`attachment; filename*=no-such-set''x.pdf; filename=y.pdf`, 'y.pdf'],
    ['filename=two words.pdf', 'two words.pdf'],
    ['attachment; filename="C:\\\\temp\\\\../up.pdf"', 'up.pdf'],
    ['attachment; filename=".."', 'fallback.pdf'],
    ['inline', 'fallback.pdf'],
  ])('%s gives %s', (header, name) => expect(named('/fallback.pdf', { 'content-disposition': header })).toBe(name));
});

describe('from the address and type', () => {
  test.each([
    ['/data.csv?Signature=a/b.c', 'text/csv', 'data.csv'],
    [['/download/', '/files/tool.tar.xz'], 'application/x-xz', 'tool.tar.xz'],
    [['/data.csv', '/9f86d081'], 'application/octet-stream', 'data.csv'],
    [['/report', '/'], 'application/pdf', 'report.pdf'],
    ['/item?id=1', 'application/pdf; charset=binary', 'item.pdf'],
    ['/pdf/2301.00001v2', 'application/pdf', '2301.00001v2.pdf'],
    ['/journal.pone', 'application/pdf', 'journal.pone.pdf'],
    ['/get.php;jsessionid=1', 'audio/mpeg', 'get.mp3'],
    ['/reads.bam', 'application/gzip', 'reads.bam'],
    ['/notes.md', 'text/plain', 'notes.md'],
    ['/blob', 'application/octet-stream', 'blob'],
    ['/sets/2026/', 'application/json', '2026.json'],
    ['/', 'text/plain', 'index.txt'],
  ])('%s as %s gives %s', (paths, type, name) => expect(named(paths, typed(type))).toBe(name));

  test('a picture is named for what it is', () => {
    const names = ['/a.jpg', '/b.JPEG', '/Dr.Smith'].map((path) =>
      named(path, typed('image/jpeg'), { picture: 'webp' }),
    );
    expect(names).toEqual(['a.webp', 'b.webp', 'Dr.Smith.webp']);
  });

  test('a page is named as one', () => {
    expect(['/wiki/Node.js', '/a.htm'].map((path) => named(path, typed('text/html'), { isPage: true }))).toEqual([
      'Node.js.html',
      'a.htm',
    ]);
  });

  test('a .gz name never holds unpacked bytes', () => {
    const decoded = { 'content-encoding': 'gzip', 'content-type': 'application/x-gzip' };
    expect(['/a.tar.gz', '/a.tgz', '/a.gz'].map((path) => named(path, decoded))).toEqual(['a.tar', 'a.tar', 'a']);
    expect(named('/a.tar.gz', decoded, { isPacked: true })).toBe('a.tar.gz');
  });
});

describe('safe names', () => {
  test.each([
    ['zero\u200bwidth\u202e.pdf', 'zerowidth.pdf'],
    ['AUX.TXT', '_AUX.TXT'],
    ['com1', '_com1'],
    ['Thumbs.db', '_Thumbs.db'],
    ['what? now: "a|b".pdf', 'what_ now_ _a_b_.pdf'],
    [' .htaccess. ', '_htaccess'],
    ['a\u00a0\tb', 'a b'],
    ['short.lnk', 'short.lnk_'],
    ['PROGRA~1', 'PROGRA_1'],
    ['e\u0301', 'é'],
    [`${'語'.repeat(110)}.tar.gz`, `${'語'.repeat(64)}.tar.gz`],
  ])('%j becomes %j', (text, name) => expect(safeName(text)).toBe(name));

  test('a path stays inside its folder', () => {
    expect(['../a/./b', '/etc//x/', 'C:\\x\\..'].map(safePath)).toEqual(['a/b', 'etc/x', 'C_/x']);
  });

  test('a number goes before the whole ending', () => expect(numbered('v1.x/a.tar.gz', 2)).toBe('v1.x/a (2).tar.gz'));

  test('any text gives a name that every system accepts', () => {
    const awkward = fc.constantFrom(
      '.',
      ' ',
      '~',
      '/',
      '\\',
      '%',
      'con',
      '.url',
      '\u200d',
      '\ud800',
      '😀',
      '語'.repeat(30),
    );
    const texts = fc.array(fc.oneof(awkward, fc.string({ unit: 'binary' }))).map((parts) => parts.join(''));
    const check = (text) => {
      const name = safeName(text);
      expect(name).not.toMatch(/^[. ~]|[. ~]$|[/\\:*?"<>|%\p{Cc}\p{Cf}\p{Cs}]|^con(\.|$)|\.url$/iu);
      expect(Buffer.byteLength(name)).toBeLessThanOrEqual(202);
    };
    fc.assert(fc.property(texts, check), { seed: 1, numRuns: 3000 });
  });
});
