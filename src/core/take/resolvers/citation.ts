// A paper's page names its file in its head. `og:image` is no lead: it is often a reduced copy.
import { fileBehind } from '../../lists/site-rules';
import { citationOf, familyFirst, type Citation } from '../../page/citation';
import type { Page } from '../../page/page';
import type { Resolution } from '../resolver';
import type { PageVisit } from '../visit';
import { leadTo } from './lead';

/** The surest first. */
const TAGS = ['citation_pdf_url', 'bepress_citation_pdf_url', 'eprints.document_url'];

/** What a page's tags say of its work. */
export function citationIn({ metas, authors }: Page): Citation {
  const tag = (...names: string[]): string | undefined =>
    names
      .flatMap(
        (name) =>
          metas.get(`citation_${name}`) ?? metas.get(`bepress_citation_${name}`) ?? metas.get(`eprints.${name}`) ?? [],
      )[0]
      ?.trim();
  const date = tag('publication_date', 'date', 'online_date', 'year');
  return { ...citationOf(authors.map(familyFirst).join(';'), date, tag('title')), doi: tag('doi') };
}

export function citedFile(visit: PageVisit): Resolution | undefined {
  const { page } = visit;
  const targets = [
    ...TAGS.map((tag) => page.resolve(page.metas.get(tag))),
    ...page.related('alternate', /^application\/pdf/i),
  ];
  const lead = leadTo(visit, 'file', ...targets.map((url) => url && (fileBehind(url) ?? url)));
  return lead?.is === 'lead' ? { ...lead, citation: citationIn(page) } : undefined;
}
