/** An SVG of the gap before each of a host's requests, against the gap that the host allows. Times are in seconds. */
export function plotGaps(requests, trueGap) {
  const points = requests
    .slice(1)
    .map(({ at, refused }, nth) => ({ at: at - requests[0].at, gap: at - requests[nth].at, refused }));
  const [longest, end] = [Math.ceil(Math.max(...points.map(({ gap }) => gap))), points.at(-1).at];
  const x = (at) => (50 + (650 * at) / end).toFixed(1);
  const y = (gap) => (220 - (190 * gap) / longest).toFixed(1);
  const ticks = (most, step) => Array.from({ length: Math.floor(most / step) + 1 }, (_, nth) => nth * step);
  const mark = ({ at, gap, refused }) =>
    refused
      ? `<path d="M${x(at)} ${y(gap)}m-4 -4l8 8m0 -8l-8 8" stroke="#ad241c" stroke-width="2"/>`
      : `<circle cx="${x(at)}" cy="${y(gap)}" r="2.5" fill="#27684a"/>`;
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 250" font-family="sans-serif" font-size="12" fill="#444">',
    '<rect width="720" height="250" fill="#fff"/>',
    `<text x="50" y="17">Gap before each request: ● served, × refused. The dashed line is the hidden limit of ${trueGap} s.</text>`,
    ...ticks(longest, 1).map(
      (gap) =>
        `<path d="M50 ${y(gap)}H700" stroke="#e4e4e4"/><text x="42" y="${y(gap)}" dy="4" text-anchor="end">${gap} s</text>`,
    ),
    ...ticks(end, 20).map((at) => `<text x="${x(at)}" y="238" text-anchor="middle">${at} s</text>`),
    `<path d="M50 ${y(trueGap)}H700" stroke="#444" stroke-dasharray="5 4"/>`,
    ...points.map(mark),
    '</svg>\n',
  ].join('\n');
}
