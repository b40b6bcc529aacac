import { expect, test } from 'vitest';
import { fitPath } from '../../src/core/names/fit';
import { PRESETS } from '../../src/core/names/presets';
import { liesIn, pathFor, splitFolder, unknownToken } from '../../src/core/output/template';

const LINK = { url: 'http://x.org/a%2Fb/caf%C3%A9/get', text: '../Week 1/2.PDF', page: { title: 'Course: one' } };
const path = (template, link = {}, name = 'served.pdf') =>
  pathFor(template, { link: { ...LINK, ...link }, name, position: 6, listSize: 120, date: '2027-01-01' });

test.each([
  [PRESETS.flat, 'served.pdf'],
  [PRESETS.byPath, 'x.org/a_b/café/served.pdf'],
  [PRESETS.numbered, '007 served.pdf'],
  [PRESETS.byText, '__Week 1_2.pdf'],
  ['../{date}/{title}/{ext}/{name}', '2027-01-01/Course_ one/pdf/served.pdf'],
  ['paper-{position}.pdf', 'paper-007.pdf'],
  ['photo-{position}.jpg', 'photo-007.pdf'],
  ['{name}.final', 'served.final.pdf'],
  ['{host}/', 'x.org/served.pdf'],
])('%s gives %s', (template, result) => expect(path(template)).toBe(result));

test("a list's name is used inside the folder, and gets an ending if it lacks one or hides a page", () => {
  expect(['/../sub/mine.bin', 'Report 1', 'sub/'].map((name) => path(PRESETS.flat, { name }))).toEqual([
    'sub/mine.bin',
    'Report 1.pdf',
    'sub/served.pdf',
  ]);
  expect(path(PRESETS.flat, { name: 'mine.pdf' }, 'oops.html')).toBe('mine.pdf.html');
});

test("saved by path, a folder's own page is its index", () => {
  expect(path(PRESETS.byPath, { url: 'http://x.org/xyz/' }, 'xyz.html')).toBe('x.org/xyz/index.html');
});

test('tokens may be typed in the folder too, and unknown ones are named', () => {
  expect(splitFolder('{date} a/by {host}', '', '2027-01-01')).toEqual({
    folder: '2027-01-01 a',
    subfolder: 'by {host}',
    template: 'by {host}/{name}.{ext}',
  });
  expect(unknownToken('{name}{nmae}')).toBe('{nmae}');
});

test.each([
  ['Report v2.final', 'served.pdf', 'Report v2.final.pdf'],
  ['Dr.Smith', 'served.pdf', 'Dr.Smith.pdf'],
  ['atoms.xyz2', 'served.txt', 'atoms.xyz2'],
  ['photo.jpeg', 'served.jpg', 'photo.jpeg'],
  ['photo.jpg', 'served.webp', 'photo.webp'],
])('the listed name %s for %s is %s', (name, served, result) =>
  expect(path(PRESETS.flat, { name }, served)).toBe(result),
);

test.each([
  ['{host} first', true],
  ['{host} second', false],
  ['{host}', false],
  ['{host} f{ext}', true],
])('an earlier file in "x.org first" lies in %s: %s', (subfolder, lies) => {
  expect(liesIn({ folder: 'snap', subfolder }, LINK, 'snap/x.org first/a.pdf')).toBe(lies);
});

test('a whole path leaves room in 260 characters, and files of one folder stay together and apart from others', () => {
  const deep = 'A folder with a long name/'.repeat(12);
  const paths = [`${deep}one/a.pdf`, `${deep}one/${'b'.repeat(190)}.pdf`, `${deep}two/a.pdf`].map((one) =>
    fitPath(one, 'Mosey/x.org'),
  );
  const folders = paths.map((one) => one.replace(/[^/]*$/, ''));
  expect(paths.filter((one) => `Mosey/x.org/${one}`.length > 200 || !one.endsWith('.pdf'))).toEqual([]);
  expect([folders[0] === folders[1], folders[0] === folders[2]]).toEqual([true, false]);
});
