// A page that its reader never gets through.
import { expect, test, vi } from 'vitest';
import { PageWork } from '../../src/platform/threads/page-work';
import { run } from '../support/worker';

const page = (title) => `<title>${title}</title><p>${'Words. '.repeat(100)}<img src=a.png>`;

test.each(['concludePage', 'copy'])(
  'if %s does not return, the page is saved as served, and other hosts do not wait',
  async (step) => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const newWork = () => {
      const work = new PageWork();
      const real = work[step].bind(work);
      work[step] = (about, ...rest) =>
        about.reply.url.includes('slow') ? new Promise(() => {}) : real(about, ...rest);
      return work;
    };
    const served = {
      'https://slow.org/a': page('Slow'),
      'https://quick.org/a': page('One'),
      'https://quick.org/b': page('Two'),
    };
    const { rows, disk, writes } = await run(Object.keys(served).join('\n'), served, {}, newWork);
    expect(rows.map(({ status }) => status)).toEqual(['unread', 'savedPage', 'savedPage']);
    expect(String(disk.get(rows[0].file.path.replace('f/', '')))).toBe(page('Slow'));
    expect(writes.slice(0, 3)).toEqual([1, 2, 0].map((nth) => rows[nth].file.path));
  },
);
