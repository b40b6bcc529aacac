// Long lists and crawls. Each must take no more than twelve times what a tenth of it takes.
import { onStage, round } from './measure';
import { crawl, takeAll } from './sites';

const KEYS_PER_PAGE = 1000;

/** robots.txt rules the objects out, so each goes through the queue and none is fetched. */
function readBucket(count) {
  return onStage(async (mosey, site) => {
    site.on('s3.test/robots.txt', ({ send }) => send(200, {}, 'User-agent: *\nDisallow: /k/'));
    site.on('s3.test', ({ path, send }) => {
      const from = Number(/(\d+)\.csv/.exec(path)?.[1] ?? -1) + 1;
      const keys = Array.from(
        { length: KEYS_PER_PAGE },
        (_, nth) => `<Contents><Key>k/${from + nth}.csv</Key><Size>9</Size></Contents>`,
      );
      send(
        200,
        {},
        `<ListBucketResult><IsTruncated>${from + KEYS_PER_PAGE < count}</IsTruncated>${keys.join('')}</ListBucketResult>`,
      );
    });
    const { took, grewMB, tally } = await takeAll(mosey, site.url('s3.test', '/'), { take: 'What they list' });
    console.log(`${tally.disallowed} keys in ${tally.read} pages: ${round(took)} s, ${grewMB} MB`);
    return took;
  });
}

export async function bucket(floor) {
  const [tenth, whole] = [await readBucket(10_000), await readBucket(100_000)];
  floor(whole <= 12 * tenth, '100,000 keys in 12 times a tenth of them');
}

export async function linkedFiles(floor) {
  const options = {
    take: 'Linked files',
    prepare: (popup) => popup.getByRole('spinbutton', { name: 'Levels' }).fill('9'),
  };
  const [tenth, whole] = [await crawl(500, options), await crawl(5000, options)];
  floor(whole.took <= 12 * tenth.took, '5,000 pages in 12 times a tenth of them');
}
